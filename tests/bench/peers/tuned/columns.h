/* Columns, and arithmetic in the forms that gcc vectorises.
 *
 * The tuned peers are the limit that generated code is held against. They use no intrinsics and no threads, and keep
 * the random generator and the 32-bit fields, which a compiler could not change. They pay for no overflow check, and
 * keep no order among pairs. */
#ifndef PEERS_TUNED_COLUMNS_H
#define PEERS_TUNED_COLUMNS_H

#include "../common/geometry.h"
#include "../common/run.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* gcc trusts `restrict` on parameters, so each vector loop is a function of its columns. */
#define KERNEL static __attribute__((noinline))
#define INLINE static inline __attribute__((always_inline))

/* A table of movers, as a kernel's parameters and as its arguments. */
#define MOVER_PARAMETERS int count, float *restrict x, float *restrict y, float *restrict vx, float *restrict vy
#define MOVER_ARGUMENTS(movers) (movers).count, (movers).x, (movers).y, (movers).vx, (movers).vy

typedef struct Movers {
    int count;
    float *x, *y, *vx, *vy;
} Movers;

typedef struct Bounds {
    float left, top, right, bottom;
} Bounds;

typedef union Bits {
    float number;
    int32_t bits;
} Bits;

/* Zeroed, aligned, and padded so that loops can run over whole vectors. */
__attribute__((malloc)) static inline void *create_column(int count, size_t size)
{
    size_t bytes = ((size_t)(count + 128) * size + 63) / 64 * 64;
    void *column = aligned_alloc(64, bytes);
    if (!column)
        fail("out of memory");
    return memset(column, 0, bytes);
}

static inline float *create_floats(int count)
{
    return create_column(count, sizeof(float));
}

static inline int *create_ints(int count)
{
    return create_column(count, sizeof(int));
}

static inline Movers create_movers(int capacity)
{
    return (Movers){0, create_floats(capacity), create_floats(capacity), create_floats(capacity),
                    create_floats(capacity)};
}

INLINE int add_row(Movers *movers, Motion motion)
{
    int row = movers->count++;
    movers->x[row] = motion.x;
    movers->y[row] = motion.y;
    movers->vx[row] = motion.vx;
    movers->vy[row] = motion.vy;
    return row;
}

INLINE int add_body(Movers *movers, Body body)
{
    return add_row(movers, (Motion){body.box.x, body.box.y, body.vx, body.vy});
}

INLINE void remove_row(Movers *movers, int row)
{
    int last = --movers->count;
    movers->x[row] = movers->x[last];
    movers->y[row] = movers->y[last];
    movers->vx[row] = movers->vx[last];
    movers->vy[row] = movers->vy[last];
}

INLINE int padded(int count)
{
    return (count + 15) & ~15;
}

/* The condition is 0 or 1. */
INLINE int select_int(int condition, int chosen, int otherwise)
{
    return (chosen & -condition) | (otherwise & ~-condition);
}

INLINE float select_float(int condition, float chosen, float otherwise)
{
    return (Bits){.bits = select_int(condition, (Bits){chosen}.bits, (Bits){otherwise}.bits)}.number;
}

/* `bounce` without a branch. */
INLINE void reflect(float *position, float *velocity, float edge)
{
    float moved = *position + *velocity;
    Bits turned = {*velocity};
    float distance = fabsf(moved);
    float inside = lesser(distance, 2 * edge - distance);
    turned.bits ^= -(inside != moved) & INT32_MIN;
    *position = inside;
    *velocity = turned.number;
}

#endif
