/* The types that a generated header shares with its host.
 *
 * The runtime's core is headers alone, and every function in it is static. So each game in a program may bring its
 * own copy, and nothing needs linking but memcpy, memmove, memset and sqrtf. */
#ifndef ASTERISM_H
#define ASTERISM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rises whenever generated code and the core stop fitting each other. Generated headers check it. */
#define AST_RUNTIME_VERSION 1

/* Stands before each public function of a game. Define it to export them from a library, or as `static`. */
#ifndef AST_API
#define AST_API
#endif

/* Constants that may stand in an initialiser, in C and in C++. */
#if defined(__GNUC__) && !defined(__TINYC__)
#define AST_INFINITY __builtin_inff()
#define AST_NAN __builtin_nanf("")
#else
#include <math.h>
#define AST_INFINITY INFINITY
#define AST_NAN NAN
#endif
#ifdef __TINYC__
#define AST_MINUS_INFINITY ((float)-1e300) /* to tcc, a negated infinity is not a constant */
#else
#define AST_MINUS_INFINITY (-AST_INFINITY)
#endif

typedef struct ast_vec2 {
    float x, y;
} ast_vec2;

typedef struct ast_vec3 {
    float x, y, z;
} ast_vec3;

typedef struct ast_ivec2 {
    int32_t x, y;
} ast_ivec2;

/* 0xRRGGBBAA */
typedef uint32_t ast_color;

/* A kind above a row, or AST_NONE. Rows move when a tick ends, so a host keeps none across a step. */
typedef int32_t ast_entity;
#define AST_NONE (-1)

#define AST_FAULT_SIZE 632

/* The first fault of a game. Code runs on after it with harmless values, so that no rule needs a way out. */
typedef struct ast_fault {
    int32_t size; /* of the message; 0 until there is a fault */
    int32_t has_place;
    char message[AST_FAULT_SIZE];
} ast_fault;

static inline bool ast_has_row(int32_t row, int32_t count)
{
    return (uint32_t)row < (uint32_t)count;
}

static inline ast_vec2 ast_make_vec2(float x, float y)
{
    ast_vec2 vector = {x, y};
    return vector;
}

static inline ast_vec3 ast_make_vec3(float x, float y, float z)
{
    ast_vec3 vector = {x, y, z};
    return vector;
}

static inline ast_ivec2 ast_make_ivec2(int32_t x, int32_t y)
{
    ast_ivec2 vector = {x, y};
    return vector;
}

#endif
