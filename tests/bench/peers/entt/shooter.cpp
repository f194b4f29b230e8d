// shooter: each bullet looks in a grid of the enemies, rebuilt every tick, and in one of the walls, built once.
#include "../scenes/shooter.h"
#include "components.h"
#include "grid.h"

namespace
{

struct Enemy {
    int hp;
};

struct Bullet {
};

// Not empty, since EnTT would then leave it out of loops, and a grid wants one component before the box.
struct Wall {
    bool unused;
};

void add_enemies(entt::registry &registry, int world, int count)
{
    for (int i = 0; i < count; i++) {
        const Body enemy = draw_enemy(world);
        spawn_body(registry, enemy, Enemy{enemy.count});
    }
}

void add_bullets(entt::registry &registry, int world, int count)
{
    for (int i = 0; i < count; i++)
        registry.emplace<Bullet>(spawn_body(registry, draw_bullet(world)));
}

template <class Enemies> bool strike(const Box &bullet, Enemies &enemies, const Grid &enemy_grid, const Grid &wall_grid)
{
    bool struck = false;
    enemy_grid.each_cell(bullet, [&](int cell) {
        enemy_grid.search(cell, bullet, [&](entt::entity enemy) {
            enemies.template get<Enemy>(enemy).hp--;
            struck = true;
        });
        wall_grid.search(cell, bullet, [&](entt::entity) { struck = true; });
    });
    return struck;
}

} // namespace

double run_workload(Run run)
{
    random_state = run.seed;
    entt::registry registry;
    auto movers = registry.group<Velocity, Box>();
    auto bullets = registry.group<Bullet>(entt::get<Box>);
    auto enemies = registry.group<Enemy>(entt::get<Box>);
    const int world = side_of(1024 * run.size);
    for (int i = 0; i < run.size / 10; i++)
        spawn(registry, draw_wall(world).box, Wall{});
    add_enemies(registry, world, run.size / 10);
    add_bullets(registry, world, run.size);
    Grid wall_grid(world);
    Grid enemy_grid(world);
    wall_grid.build(registry.view<Wall, Box>());
    std::vector<entt::entity> dead;
    Figures figures{};
    auto tick = [&] {
        move_boxes(movers, world);
        enemy_grid.build(enemies);
        bullets.each([&](entt::entity bullet, const Box &box) {
            if (strike(box, enemies, enemy_grid, wall_grid))
                dead.push_back(bullet);
        });
        registry.view<Enemy>().each([&](entt::entity entity, const Enemy &enemy) {
            if (enemy.hp <= 0) {
                dead.push_back(entity);
                figures.kills++;
            }
        });
        registry.destroy(dead.begin(), dead.end());
        dead.clear();
        add_bullets(registry, world, run.size / 40);
        add_enemies(registry, world, run.size / 1000);
    };
    const double spent = TIME_TICKS(run, tick());
    figures.bullets = static_cast<int>(bullets.size());
    figures.enemies = static_cast<int>(enemies.size());
    movers.each([&](const Velocity &, const Box &box) { fold(&figures.pos, place(box.x, box.y)); });
    enemies.each([&](const Enemy &enemy, const Box &) { fold(&figures.hp, enemy.hp); });
    print_figures(figures);
    return spent;
}
