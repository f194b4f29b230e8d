/* shooter: each bullet looks in a grid of the enemies, rebuilt every tick, and in one of the walls, built once. */
#include "../scenes/shooter.h"
#include "grid.h"

typedef struct World {
    int size, side;
    Body *walls, *enemies, *bullets;
    int enemy_count, bullet_count, kills;
    Grid wall_grid, enemy_grid;
} World;

static inline void add_enemies(World *world, int count)
{
    for (int i = 0; i < count; i++)
        world->enemies[world->enemy_count++] = draw_enemy(world->side);
}

static inline void add_bullets(World *world, int count)
{
    for (int i = 0; i < count; i++)
        world->bullets[world->bullet_count++] = draw_bullet(world->side);
}

static bool strike_in_cell(const World *world, int cell, Box bullet)
{
    const Grid *enemies = &world->enemy_grid;
    const Grid *walls = &world->wall_grid;
    bool struck = false;
    for (int i = enemies->start[cell]; i < enemies->start[cell + 1]; i++) {
        Body *enemy = &world->enemies[enemies->items[i]];
        if (meet(enemies->columns, cell, bullet, enemy->box)) {
            enemy->count--;
            struck = true;
        }
    }
    for (int i = walls->start[cell]; i < walls->start[cell + 1]; i++)
        struck |= overlap(bullet, world->walls[walls->items[i]].box);
    return struck;
}

static bool strike(const World *world, Box bullet)
{
    CellRange range = cells_of(bullet);
    int columns = world->enemy_grid.columns;
    bool struck = false;
    for (int line = range.top; line <= range.bottom; line++)
        for (int cell = line * columns + range.left; cell <= line * columns + range.right; cell++)
            struck |= strike_in_cell(world, cell, bullet);
    return struck;
}

static void tick(World *world)
{
    float side = (float)world->side;
    for (Body *enemy = world->enemies; enemy < world->enemies + world->enemy_count; enemy++)
        move_box(&enemy->box, &enemy->vx, &enemy->vy, side);
    build_grid(&world->enemy_grid, world->enemies, world->enemy_count);
    for (int i = world->bullet_count - 1; i >= 0; i--) {
        Body *bullet = &world->bullets[i];
        move_box(&bullet->box, &bullet->vx, &bullet->vy, side);
        if (strike(world, bullet->box))
            *bullet = world->bullets[--world->bullet_count];
    }
    for (int i = world->enemy_count - 1; i >= 0; i--) {
        if (world->enemies[i].count <= 0) {
            world->enemies[i] = world->enemies[--world->enemy_count];
            world->kills++;
        }
    }
    check_room_to_reinforce(world->size, world->bullet_count, world->enemy_count);
    add_bullets(world, world->size / 40);
    add_enemies(world, world->size / 1000);
}

static World create_world(int size)
{
    int side = side_of(1024 * size);
    World world = {.size = size,
                   .side = side,
                   .walls = allocate(size / 10, sizeof(Body)),
                   .enemies = allocate(size / 2, sizeof(Body)),
                   .bullets = allocate(2 * size, sizeof(Body)),
                   .wall_grid = create_grid(side),
                   .enemy_grid = create_grid(side)};
    for (int i = 0; i < size / 10; i++)
        world.walls[i] = draw_wall(side);
    build_grid(&world.wall_grid, world.walls, size / 10);
    add_enemies(&world, size / 10);
    add_bullets(&world, size);
    return world;
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = create_world(run.size);
    double spent = TIME_TICKS(run, tick(&world));
    Figures figures = {.bullets = world.bullet_count, .enemies = world.enemy_count, .kills = world.kills};
    for (int i = 0; i < world.bullet_count; i++)
        fold(&figures.pos, place(world.bullets[i].box.x, world.bullets[i].box.y));
    for (int i = 0; i < world.enemy_count; i++) {
        fold(&figures.pos, place(world.enemies[i].box.x, world.enemies[i].box.y));
        fold(&figures.hp, world.enemies[i].count);
    }
    print_figures(figures);
    return spent;
}
