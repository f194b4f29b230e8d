/* shooter: targets are grown by a bullet's size, so that a bullet is a point and looks in one cell.
 *
 * A cell is a linked list: this tick's enemies in front of the walls, which are linked once. The lists are walked
 * breadth first from a queue, with no branch that depends on the data. */
#include "../scenes/shooter.h"
#include "columns.h"

enum { CELL_SHIFT = 5 };

/* Node 0 ends every list. */
typedef struct Node {
    int target, next;
} Node;

typedef struct Probe {
    int bullet, node;
} Probe;

typedef struct Hit {
    int bullet, target;
} Hit;

typedef struct World {
    int size, side, columns, walls, wall_nodes, kills;
    Movers bullets, enemies;
    /* For each target, the walls first. A wall has hit points that nobody reads, which saves a branch. */
    Bounds *targets;
    int *target_hp, *enemy_hp;
    int *cell_of_row, *heads, *wall_heads;
    Node *nodes;
    Probe *queue;
    Hit *hits;
    uint64_t *spent; /* a bit for each bullet */
} World;

KERNEL void fly(MOVER_PARAMETERS, float edge, int columns, int *restrict cell)
{
    for (int i = 0; i < padded(count); i++) {
        reflect(&x[i], &vx[i], edge);
        reflect(&y[i], &vy[i], edge);
        cell[i] = ((int)y[i] >> CELL_SHIFT) * columns + ((int)x[i] >> CELL_SHIFT);
    }
}

INLINE Bounds grown(Box box)
{
    return (Bounds){box.x - BULLET_SIZE, box.y - BULLET_SIZE, box.x + box.width, box.y + box.height};
}

INLINE int holds(Bounds bounds, float x, float y)
{
    return (x < bounds.right) & (bounds.left < x) & (y < bounds.bottom) & (bounds.top < y);
}

/* No grown target is wider than a cell, so it touches 2 by 2 cells at most. Returns the next free node. */
INLINE int link_targets(const Bounds *restrict targets, int from, int to, int columns, int *restrict heads,
                        Node *restrict nodes, int first_node)
{
    int used = first_node;
    for (int i = from; i < to; i++) {
        int column = (int)targets[i].left >> CELL_SHIFT;
        int line = (int)targets[i].top >> CELL_SHIFT;
        column &= ~column >> 31;
        line &= ~line >> 31;
        int cell = line * columns + column;
        int wide = ((int)targets[i].right >> CELL_SHIFT) - column;
        int tall = ((int)targets[i].bottom >> CELL_SHIFT) - line;
        /* For now, `next` holds the cell. */
        nodes[used++] = (Node){i, cell};
        nodes[used] = (Node){i, cell + 1};
        used += wide;
        nodes[used] = (Node){i, cell + columns};
        used += tall;
        nodes[used] = (Node){i, cell + columns + 1};
        used += wide & tall;
    }
    for (int node = used - 1; node >= first_node; node--) {
        int cell = nodes[node].next;
        nodes[node].next = heads[cell];
        heads[cell] = node;
    }
    return used;
}

INLINE void move_enemies(const World *world)
{
    Movers enemies = world->enemies;
    fly(MOVER_ARGUMENTS(enemies), (float)(world->side - ENEMY_SIZE), world->columns, world->cell_of_row);
    for (int i = 0; i < enemies.count; i++)
        world->targets[world->walls + i] = grown((Box){enemies.x[i], enemies.y[i], ENEMY_SIZE, ENEMY_SIZE});
    memcpy(world->heads, world->wall_heads, (size_t)world->columns * (size_t)world->columns * sizeof(int));
    link_targets(world->targets, world->walls, world->walls + enemies.count, world->columns, world->heads, world->nodes,
                 world->wall_nodes);
}

/* Returns the number of hits. */
INLINE int search(const World *world)
{
    Movers bullets = world->bullets;
    Probe *queue = world->queue;
    int waiting = 0;
    int hits = 0;
    for (int i = 0; i < bullets.count; i++) {
        int head = world->heads[world->cell_of_row[i]];
        queue[waiting] = (Probe){i, head};
        waiting += head != 0;
    }
    while (waiting) {
        int again = 0;
        if (hits + waiting > 4 * world->size)
            fail("too many hits");
        for (int i = 0; i < waiting; i++) {
            int bullet = queue[i].bullet;
            Node node = world->nodes[queue[i].node];
            world->hits[hits] = (Hit){bullet, node.target};
            hits += holds(world->targets[node.target], bullets.x[bullet], bullets.y[bullet]);
            queue[again] = (Probe){bullet, node.next};
            again += node.next != 0;
        }
        waiting = again;
    }
    return hits;
}

INLINE void remove_dead(World *world)
{
    for (int word = (world->bullets.count + 63) / 64 - 1; word >= 0; word--) {
        while (world->spent[word]) {
            int bit = 63 - __builtin_clzll(world->spent[word]);
            remove_row(&world->bullets, 64 * word + bit);
            world->spent[word] ^= 1ULL << bit;
        }
    }
    for (int i = world->enemies.count - 1; i >= 0; i--) {
        if (world->enemy_hp[i] <= 0) {
            remove_row(&world->enemies, i);
            world->enemy_hp[i] = world->enemy_hp[world->enemies.count];
            world->kills++;
        }
    }
}

INLINE void add_bullets(World *world, int count)
{
    for (int i = 0; i < count; i++)
        add_body(&world->bullets, draw_bullet(world->side));
}

INLINE void add_enemies(World *world, int count)
{
    for (int i = 0; i < count; i++) {
        Body enemy = draw_enemy(world->side);
        world->enemy_hp[add_body(&world->enemies, enemy)] = enemy.count;
    }
}

INLINE void tick(World *world)
{
    move_enemies(world);
    fly(MOVER_ARGUMENTS(world->bullets), (float)(world->side - BULLET_SIZE), world->columns, world->cell_of_row);
    int hits = search(world);
    for (const Hit *hit = world->hits; hit < world->hits + hits; hit++) {
        world->target_hp[hit->target]--;
        world->spent[hit->bullet >> 6] |= 1ULL << (hit->bullet & 63);
    }
    remove_dead(world);
    check_room_to_reinforce(world->size, world->bullets.count, world->enemies.count);
    add_bullets(world, world->size / 40);
    add_enemies(world, world->size / 1000);
}

INLINE World create_world(int size)
{
    World world = {.size = size, .side = side_of(1024 * size), .walls = size / 10};
    world.columns = (world.side >> CELL_SHIFT) + 1;
    world.bullets = create_movers(2 * size);
    world.enemies = create_movers(size / 2);
    world.targets = create_column(size, sizeof(Bounds));
    world.nodes = create_column(4 * size, sizeof(Node));
    world.queue = create_column(2 * size, sizeof(Probe));
    world.hits = create_column(4 * size, sizeof(Hit));
    world.target_hp = create_ints(size);
    world.enemy_hp = world.target_hp + world.walls;
    world.cell_of_row = create_ints(2 * size);
    world.heads = create_ints(world.columns * world.columns);
    world.wall_heads = create_ints(world.columns * world.columns);
    world.spent = create_column(size / 32, sizeof(uint64_t));
    for (int i = 0; i < world.walls; i++)
        world.targets[i] = grown(draw_wall(world.side).box);
    world.wall_nodes = link_targets(world.targets, 0, world.walls, world.columns, world.wall_heads, world.nodes, 1);
    add_enemies(&world, size / 10);
    add_bullets(&world, size);
    return world;
}

double run_workload(Run run)
{
    random_state = run.seed;
    World world = create_world(run.size);
    double spent = TIME_TICKS(run, tick(&world));
    Figures figures = {.bullets = world.bullets.count, .enemies = world.enemies.count, .kills = world.kills};
    for (int i = 0; i < world.bullets.count; i++)
        fold(&figures.pos, place(world.bullets.x[i], world.bullets.y[i]));
    for (int i = 0; i < world.enemies.count; i++) {
        fold(&figures.pos, place(world.enemies.x[i], world.enemies.y[i]));
        fold(&figures.hp, world.enemy_hp[i]);
    }
    print_figures(figures);
    return spent;
}
