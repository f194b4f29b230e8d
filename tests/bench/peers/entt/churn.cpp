// churn: the dead are gathered in the loop, and destroyed in one batch.
#include "../scenes/churn.h"
#include "components.h"

#include <vector>

namespace
{

struct Life {
    int ticks;
};

} // namespace

double run_workload(Run run)
{
    random_state = run.seed;
    entt::registry registry;
    auto particles = registry.group<Position, Velocity, Life>();
    auto &positions = registry.storage<Position>();
    auto &velocities = registry.storage<Velocity>();
    auto &lives = registry.storage<Life>();
    auto add_particles = [&](int count) {
        for (int i = 0; i < count; i++) {
            const Particle particle = draw_particle();
            auto entity = registry.create();
            positions.emplace(entity, particle.x, particle.y);
            velocities.emplace(entity, particle.vx, particle.vy);
            lives.emplace(entity, particle.life);
        }
    };
    std::vector<entt::entity> dead;
    int expired = 0;
    auto tick = [&] {
        particles.each([&](entt::entity entity, Position &position, Velocity &velocity, Life &life) {
            velocity.y += GRAVITY;
            position.x += velocity.x;
            position.y += velocity.y;
            if (--life.ticks == 0)
                dead.push_back(entity);
        });
        registry.destroy(dead.begin(), dead.end());
        expired += static_cast<int>(dead.size());
        dead.clear();
        add_particles(run.size / 50);
    };
    add_particles(run.size);
    const double spent = TIME_TICKS(run, tick());
    int pos = 0;
    for (const Position &position : positions)
        fold(&pos, place(position.x, position.y));
    print_figures(static_cast<int>(particles.size()), expired, pos);
    return spent;
}
