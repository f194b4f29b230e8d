/* Each NAME_test.c is a program of its own: it defines this function, and suite.c supplies main. */
#ifndef TESTS_UNIT_SUITE_H
#define TESTS_UNIT_SUITE_H

#include <check.h>

Suite *make_suite(void);

#endif
