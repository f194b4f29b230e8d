// drift: five systems over the components that the kinds share.
#include "../scenes/drift.h"
#include "components.h"

namespace
{

struct Thrust {
    float x, y;
};

struct Spin {
    int angle, rate;
};

struct Rested {
    int ticks;
};

void add(entt::registry &registry, Drifter drifter)
{
    const Motion motion = drifter.motion;
    auto entity = spawn(registry, Position{motion.x, motion.y}, Velocity{motion.vx, motion.vy});
    if (drifter.kind == ROCK)
        registry.emplace<Spin>(entity, 0, drifter.spin);
    else
        registry.emplace<Health>(entity, drifter.health);
    if (drifter.kind == SHIP)
        registry.emplace<Thrust>(entity, drifter.ax, drifter.ay);
    if (drifter.kind == CRITTER)
        registry.emplace<Rested>(entity, 0);
}

} // namespace

double run_workload(Run run)
{
    random_state = run.seed;
    entt::registry registry;
    auto movers = registry.group<Position, Velocity>();
    auto ships = registry.group<Thrust>(entt::get<Velocity>);
    auto critters = registry.group<Health, Rested>();
    auto rocks = registry.view<Spin>();
    auto living = registry.view<Health>();
    for (int i = 0; i < run.size; i++)
        add(registry, draw_drifter());
    auto tick = [&] {
        ships.each([](const Thrust &thrust, Velocity &velocity) {
            velocity = {clamp(velocity.x + thrust.x, -4, 4), clamp(velocity.y + thrust.y, -4, 4)};
        });
        movers.each([](Position &position, Velocity &velocity) {
            bounce(&position.x, &velocity.x, WORLD);
            bounce(&position.y, &velocity.y, WORLD);
        });
        rocks.each([](Spin &spin) { turn(&spin.angle, spin.rate); });
        living.each([](Health &health) { tire(&health); });
        critters.each([](const Health &health, Rested &rested) { rested.ticks += static_cast<int>(health.resting); });
    };
    const double spent = TIME_TICKS(run, tick());
    Figures figures{};
    movers.each([&](const Position &position, const Velocity &) { fold(&figures.pos, place(position.x, position.y)); });
    rocks.each([&](const Spin &spin) { fold(&figures.angle, spin.angle); });
    living.each([&](const Health &health) { fold(&figures.hp, health.hp); });
    critters.each([&](const Health &, const Rested &rested) { fold(&figures.rested, rested.ticks); });
    print_figures(figures);
    return spent;
}
