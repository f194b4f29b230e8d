/* swarm, clumped and mixed: a sweep along horizontal strips. No size of box is assumed.
 *
 * A box has an entry in each strip that it touches, and is a guest in all but the first. Entries are counting-sorted by
 * strip and by the slot of their left edge, and copied to columns, so that entry i can meet only those from i + 1 up to
 * end[i]. Two guests have met in an earlier strip. The nearest candidates are tested for all entries at once, and only
 * longer runs get a loop of their own. */
#include "../scenes/swarm.h"
#include "columns.h"

enum { STRIP_SHIFT = 5, SLOT_SHIFT = 2, NEAR = 4 };

#define GUEST INT32_MIN

#define SORTED_PARAMETERS                                                                                              \
    const float *restrict left, const float *restrict top, const float *restrict right, const float *restrict bottom,  \
        const int *restrict owner, const int *restrict end
#define SORTED_ARGUMENTS(sorted)                                                                                       \
    (sorted).left, (sorted).top, (sorted).right, (sorted).bottom, (sorted).owner, (sorted).end
#define MEET(i, j)                                                                                                     \
    ((left[i] < right[j]) & (left[j] < right[i]) & (top[i] < bottom[j]) & (top[j] < bottom[i]) &                       \
     ((owner[i] & owner[j]) >= 0) & ((j) < end[i]))

typedef struct Sorted {
    float *left, *top, *right, *bottom;
    int *owner, *end;
} Sorted;

typedef struct World {
    /* For each bee. */
    Movers bees;
    float *width, *height;
    Bounds *bounds;
    int *hits, *further_strips;
    /* For each entry, before and after sorting. */
    int *key, *owner;
    Sorted sorted;
    int *near, *met, *long_runs;
    /* For each slot. */
    int *start;
    int side, slots_in_strip, slots;
} World;

KERNEL void move_bees(MOVER_PARAMETERS, const float *restrict width, const float *restrict height, float side,
                      int slots_in_strip, Bounds *restrict bounds, int *restrict key, int *restrict further_strips)
{
    for (int i = 0; i < padded(count); i++) {
        reflect(&x[i], &vx[i], side - width[i]);
        reflect(&y[i], &vy[i], side - height[i]);
        bounds[i] = (Bounds){x[i], y[i], x[i] + width[i], y[i] + height[i]};
        int strip = (int)y[i] >> STRIP_SHIFT;
        key[i] = strip * slots_in_strip + ((int)x[i] >> SLOT_SHIFT);
        further_strips[i] = ((int)(y[i] + height[i]) >> STRIP_SHIFT) - strip;
    }
}

/* Bit d - 1 of near[i] says that entries i and i + d meet. */
KERNEL void find_near(int entries, SORTED_PARAMETERS, int *restrict near)
{
    for (int i = 0; i < padded(entries); i++) {
        int mask = 0;
#pragma GCC unroll 16
        for (int distance = 1; distance <= NEAR; distance++)
            mask |= -MEET(i, i + distance) & 1 << (distance - 1);
        near[i] = mask;
    }
}

KERNEL void count_near(int entries, const int *restrict near, int *restrict met)
{
    for (int i = 0; i < padded(entries); i++) {
        int sum = 0;
#pragma GCC unroll 16
        for (int distance = 1; distance <= NEAR; distance++)
            sum += (near[i] >> (distance - 1) & 1) + (near[i - distance] >> (distance - 1) & 1);
        met[i] = sum;
    }
}

KERNEL void count_far(int runs, const int *restrict long_runs, SORTED_PARAMETERS, int *restrict met)
{
    for (int run = 0; run < runs; run++) {
        int i = long_runs[run];
        int first = i + NEAR + 1;
        int aligned = first & ~15;
        int length = padded(end[i] - aligned);
        int sum = 0;
        for (int offset = 0; offset < length; offset++) {
            int j = aligned + offset;
            int hit = MEET(i, j) & (j >= first);
            met[j] += hit;
            sum += hit;
        }
        met[i] += sum;
    }
}

/* Returns the number of entries. */
INLINE int add_guests(const World *world)
{
    int entries = world->bees.count;
    for (int i = 0; i < world->bees.count; i++) {
        int key = world->key[i] + world->slots_in_strip;
        int further = world->further_strips[i];
        world->key[entries] = key;
        world->owner[entries] = i | GUEST;
        entries += further != 0;
        for (; further > 1; further--) {
            key += world->slots_in_strip;
            world->key[entries] = key;
            world->owner[entries++] = i | GUEST;
        }
    }
    return entries;
}

/* Leaves each entry's key in `end`. */
INLINE void sort_entries(const World *world, int entries)
{
    int *start = world->start;
    memset(start, 0, (size_t)(world->slots + 1) * sizeof(int));
    for (int i = 0; i < entries; i++)
        start[world->key[i]]++;
    for (int slot = 0, sum = 0; slot <= world->slots; slot++) {
        sum += start[slot];
        start[slot] = sum;
    }
    for (int i = 0; i < entries; i++) {
        int rank = --start[world->key[i]];
        world->sorted.owner[rank] = world->owner[i];
        world->sorted.end[rank] = world->key[i];
    }
}

/* Returns the number of long runs. */
INLINE int copy_entries(const World *world, int entries)
{
    Sorted sorted = world->sorted;
    int runs = 0;
    for (int i = 0; i < entries; i++) {
        Bounds bounds = world->bounds[sorted.owner[i] & ~GUEST];
        sorted.left[i] = bounds.left;
        sorted.top[i] = bounds.top;
        sorted.right[i] = bounds.right;
        sorted.bottom[i] = bounds.bottom;
        int slots = ((int)bounds.right >> SLOT_SHIFT) - ((int)bounds.left >> SLOT_SHIFT) + 1;
        int end = world->start[sorted.end[i] + slots];
        sorted.end[i] = end;
        world->long_runs[runs] = i;
        runs += end > i + NEAR + 1;
    }
    memset(sorted.end + entries, 0, 16 * sizeof(int));
    return runs;
}

INLINE void tick(const World *world)
{
    move_bees(MOVER_ARGUMENTS(world->bees), world->width, world->height, (float)world->side, world->slots_in_strip,
              world->bounds, world->key, world->further_strips);
    int entries = add_guests(world);
    sort_entries(world, entries);
    int runs = copy_entries(world, entries);
    find_near(entries, SORTED_ARGUMENTS(world->sorted), world->near);
    count_near(entries, world->near, world->met);
    count_far(runs, world->long_runs, SORTED_ARGUMENTS(world->sorted), world->met);
    for (int i = 0; i < entries; i++)
        world->hits[world->sorted.owner[i] & ~GUEST] += world->met[i];
}

INLINE void create_index(World *world, int most_entries)
{
    int count = world->bees.count;
    world->slots_in_strip = (world->side >> SLOT_SHIFT) + 1;
    world->slots = world->slots_in_strip * ((world->side >> STRIP_SHIFT) + 1);
    world->start = create_ints(world->slots);
    world->bounds = create_column(count, sizeof(Bounds));
    world->further_strips = create_ints(count);
    world->key = create_ints(most_entries);
    world->owner = create_ints(most_entries);
    for (int i = 0; i < count; i++)
        world->owner[i] = i;
    world->sorted = (Sorted){create_floats(most_entries), create_floats(most_entries), create_floats(most_entries),
                             create_floats(most_entries), create_ints(most_entries),   create_ints(most_entries)};
    /* `count_near` reads a little before the first entry. */
    world->near = create_ints(most_entries + 16) + 16;
    world->met = create_ints(most_entries);
    world->long_runs = create_ints(most_entries);
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = {.bees = create_movers(run.size),
                   .width = create_floats(run.size),
                   .height = create_floats(run.size),
                   .hits = create_ints(run.size),
                   .side = world_of(run)};
    int most_entries = 0;
    for (int i = 0; i < run.size; i++) {
        Body bee = draw_bee(run, i);
        add_body(&world.bees, bee);
        world.width[i] = bee.box.width;
        world.height[i] = bee.box.height;
        most_entries += ((int)bee.box.height >> STRIP_SHIFT) + 2;
    }
    create_index(&world, most_entries);
    double spent = TIME_TICKS(run, tick(&world));
    Figures figures = {0};
    for (int i = 0; i < run.size; i++)
        count_bee(&figures, world.bees.x[i], world.bees.y[i], world.hits[i]);
    print_figures(figures);
    return spent;
}
