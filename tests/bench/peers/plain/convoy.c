/* convoy: a pool of slots with a free list. A handle is a slot and its generation, which rises when the truck goes. */
#include "../common/geometry.h"
#include "../common/run.h"

#include <stdio.h>

enum { CONVOY_LENGTH = 10 };

typedef struct Handle {
    int slot, generation;
} Handle;

typedef struct Truck {
    Motion motion;
    Handle leader;
    int fuel; /* 0 in a free slot */
    int tow, generation;
} Truck;

typedef struct World {
    Truck *trucks;
    int *free_slots;
    int capacity, slots_used, free_count;
    int towed;
} World;

static const Truck *find(const World *world, Handle handle)
{
    const Truck *truck = &world->trucks[handle.slot];
    return truck->generation == handle.generation ? truck : NULL;
}

static int take_slot(World *world)
{
    if (world->free_count > 0)
        return world->free_slots[--world->free_count];
    if (world->slots_used == world->capacity)
        fail("the pool is full");
    return world->slots_used++;
}

static void add_convoy(World *world)
{
    float x = 512 + draw_coordinate(1024);
    float y = 512 + draw_coordinate(1024);
    Handle ahead = {0, -1};
    for (int i = 0; i < CONVOY_LENGTH; i++) {
        int slot = take_slot(world);
        Truck *truck = &world->trucks[slot];
        *truck = (Truck){.motion = {.x = x, .y = y}, .leader = ahead, .generation = truck->generation};
        truck->motion.vx = draw_speed(16);
        truck->motion.vy = draw_speed(16);
        truck->fuel = 1 + draw(199);
        ahead = (Handle){slot, truck->generation};
    }
}

static void follow(const World *world, Truck *truck)
{
    const Truck *ahead = find(world, truck->leader);
    if (!ahead)
        return;
    truck->motion.vx = clamp(ahead->motion.x - truck->motion.x, -2, 2);
    truck->motion.vy = clamp(ahead->motion.y - truck->motion.y, -2, 2);
    const Truck *further = find(world, ahead->leader);
    if (further)
        truck->tow += further->fuel;
}

static void drive(World *world, int slot)
{
    Truck *truck = &world->trucks[slot];
    truck->motion.x += truck->motion.vx;
    truck->motion.y += truck->motion.vy;
    if (--truck->fuel == 0) {
        fold(&world->towed, truck->tow);
        truck->generation++;
        world->free_slots[world->free_count++] = slot;
    }
}

static void tick(World *world, int convoys)
{
    for (int slot = 0; slot < world->slots_used; slot++)
        if (world->trucks[slot].fuel > 0)
            follow(world, &world->trucks[slot]);
    for (int slot = 0; slot < world->slots_used; slot++)
        if (world->trucks[slot].fuel > 0)
            drive(world, slot);
    for (int i = 0; i < convoys; i++)
        add_convoy(world);
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = {.capacity = 2 * run.size};
    world.trucks = allocate(world.capacity, sizeof(Truck));
    world.free_slots = allocate(world.capacity, sizeof(int));
    for (int i = 0; i < run.size / CONVOY_LENGTH; i++)
        add_convoy(&world);
    double spent = TIME_TICKS(run, tick(&world, run.size / 1000));
    int led = 0;
    int pos = 0;
    for (const Truck *truck = world.trucks; truck < world.trucks + world.slots_used; truck++) {
        if (truck->fuel > 0) {
            led += find(&world, truck->leader) != NULL;
            fold(&pos, place(truck->motion.x, truck->motion.y));
        }
    }
    printf("alive=%d led=%d towed=%d pos=%d", world.slots_used - world.free_count, led, world.towed, pos);
    return spent;
}
