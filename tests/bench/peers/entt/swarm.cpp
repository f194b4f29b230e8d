// swarm, clumped and mixed: every pair in each cell of a uniform grid.
#include "../scenes/swarm.h"
#include "components.h"
#include "grid.h"

namespace
{

struct Hits {
    int count;
};

} // namespace

double run_workload(Run run)
{
    random_state = run.seed;
    entt::registry registry;
    auto movers = registry.group<Velocity, Box>();
    auto &hits = registry.storage<Hits>();
    for (int i = 0; i < run.size; i++)
        spawn_body(registry, draw_bee(run, i), Hits{0});
    const int world = world_of(run);
    Grid grid(world);
    auto tick = [&] {
        move_boxes(movers, world);
        grid.build(movers);
        grid.each_pair([&](entt::entity a, entt::entity b) {
            hits.get(a).count++;
            hits.get(b).count++;
        });
    };
    const double spent = TIME_TICKS(run, tick());
    Figures figures{};
    registry.view<Box, Hits>().each(
        [&](const Box &box, const Hits &taken) { count_bee(&figures, box.x, box.y, taken.count); });
    print_figures(figures);
    return spent;
}
