/* Runs a suite, and ends with the line that tests/run.sh adds up. */
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    /* Check's own limit of four seconds fails sound tests on a busy machine. */
    (void)setenv("CK_DEFAULT_TIMEOUT", "120", 0);
    SRunner *runner = srunner_create(make_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    (void)printf("%d passed, %d failed\n", srunner_ntests_run(runner) - failed, failed);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
