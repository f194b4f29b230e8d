// What the EnTT peers share. Each has one loop for each system, and owning groups wherever components go together.
#ifndef PEERS_ENTT_COMPONENTS_H
#define PEERS_ENTT_COMPONENTS_H

#include "../common/geometry.h"
#include "../common/run.h"

#include <entt/entity/registry.hpp>

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

template <class... Components> entt::entity spawn(entt::registry &registry, Components... components)
{
    auto entity = registry.create();
    (registry.emplace<Components>(entity, components), ...);
    return entity;
}

template <class... Components> entt::entity spawn_body(entt::registry &registry, Body body, Components... components)
{
    return spawn(registry, body.box, Velocity{body.vx, body.vy}, components...);
}

template <class Group> void move_boxes(Group movers, int world)
{
    auto side = static_cast<float>(world);
    movers.each([side](Velocity &velocity, Box &box) { move_box(&box, &velocity.x, &velocity.y, side); });
}

#endif
