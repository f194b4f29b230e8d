// bricks: the ball is tested against a group of walls and a group of bricks.
#include "../scenes/bricks.h"
#include "components.h"

#include <vector>

namespace
{

struct Wall {
    bool is_floor;
};

struct Points {
    int value;
};

void fill(entt::registry &registry)
{
    for (int i = 0; i < BRICKS; i++) {
        const Brick brick = draw_brick(i);
        spawn(registry, brick.box, Points{brick.points});
    }
}

template <class Walls>
void strike_court(Walls &walls, Box paddle, Box ball, Velocity &velocity, Push &push, Figures &figures)
{
    const int before = comebacks(&figures);
    walls.each([&](const Wall &wall, const Box &box) {
        if (strike(ball, box, &push) && wall.is_floor)
            figures.misses++;
    });
    if (velocity.y > 0 && touch(ball, paddle)) {
        push.y--;
        figures.returns++;
    }
    if (comebacks(&figures) > before)
        vary(&velocity.x, &figures);
}

} // namespace

double run_workload(Run run)
{
    random_state = run.seed;
    entt::registry registry;
    auto walls = registry.group<Wall>(entt::get<Box>);
    auto bricks = registry.group<Points, Box>();
    auto movers = registry.view<Box, Velocity>();
    for (int i = 0; i < WALLS; i++)
        spawn(registry, wall_boxes[i], Wall{i == FLOOR});
    auto ball_entity = spawn_body(registry, draw_ball());
    auto paddle_entity = spawn(registry, first_paddle);
    fill(registry);
    std::vector<entt::entity> dead;
    Figures figures{};
    auto tick = [&] {
        Box &paddle = movers.get<Box>(paddle_entity);
        Box &stored_ball = movers.get<Box>(ball_entity);
        Velocity &velocity = movers.get<Velocity>(ball_entity);
        advance(&paddle, &stored_ball, velocity.x, velocity.y);
        const Box ball = stored_ball;
        Push push{};
        strike_court(walls, paddle, ball, velocity, push, figures);
        bricks.each([&](entt::entity brick, const Points &points, const Box &box) {
            if (strike(ball, box, &push)) {
                figures.score += points.value;
                dead.push_back(brick);
            }
        });
        rebound(&velocity.x, &velocity.y, push);
        for (auto brick : dead)
            registry.destroy(brick);
        dead.clear();
        if (bricks.empty()) {
            fill(registry);
            figures.refills++;
        }
    };
    const double spent = TIME_TICKS(run, tick());
    print_figures(figures, registry.get<Box>(ball_entity));
    return spent;
}
