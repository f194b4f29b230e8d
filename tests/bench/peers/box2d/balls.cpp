// balls: the scene of workloads/balls.ast, with no gravity, rotation, friction or sleep, and a restitution of 1.
#include "../common/geometry.h"
#include "../common/run.h"

#include <box2d/box2d.h>
#include <cstdio>
#include <vector>

namespace
{

// Box2D is tuned for bodies of about a metre.
constexpr float PIXELS_IN_METRE = 8;
constexpr float TICKS_IN_SECOND = 60;
constexpr int VELOCITY_ITERATIONS = 8;
constexpr int POSITION_ITERATIONS = 3;
constexpr int PITCH = 16;

// Counts as balls.ast does: once for each ball in a contact.
class ReboundCounter : public b2ContactListener
{
  public:
    void BeginContact(b2Contact *contact) override
    {
        for (const b2Fixture *fixture : {contact->GetFixtureA(), contact->GetFixtureB()})
            if (fixture->GetBody()->GetType() == b2_dynamicBody)
                count++;
    }

    [[nodiscard]] int rebounds() const
    {
        return count;
    }

  private:
    int count = 0;
};

b2Vec2 in_metres(float x, float y)
{
    return {x / PIXELS_IN_METRE, y / PIXELS_IN_METRE};
}

b2Body *add_body(b2World &world, b2BodyType type, Body body)
{
    const b2Vec2 half = in_metres(body.box.width / 2, body.box.height / 2);
    b2BodyDef definition;
    definition.type = type;
    definition.position = in_metres(body.box.x, body.box.y) + half;
    definition.linearVelocity = TICKS_IN_SECOND * in_metres(body.vx, body.vy);
    definition.fixedRotation = true;
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = 1;
    fixture.restitutionThreshold = 0;
    b2Body *created = world.CreateBody(&definition);
    created->CreateFixture(&fixture);
    return created;
}

Body draw_ball(int column, int line)
{
    Body ball{};
    ball.box = {static_cast<float>(2 + PITCH * column), static_cast<float>(2 + PITCH * line),
                static_cast<float>(4 + draw(9)), static_cast<float>(4 + draw(9))};
    draw_velocity(&ball, 16);
    return ball;
}

} // namespace

double run_workload(Run run)
{
    random_state = run.seed;
    const int columns = side_of(run.size);
    const auto side = static_cast<float>(PITCH * columns);
    ReboundCounter counter;
    b2World world({0, 0});
    world.SetAllowSleeping(false);
    world.SetContactListener(&counter);
    for (const Box wall : {Box{-32, -32, 32, side + 64}, Box{side, -32, 32, side + 64}, Box{-32, -32, side + 64, 32},
                           Box{-32, side, side + 64, 32}})
        add_body(world, b2_staticBody, {wall, 0, 0, 0});
    std::vector<const b2Body *> balls;
    balls.reserve(static_cast<size_t>(run.size));
    for (int i = 0; i < run.size; i++)
        balls.push_back(add_body(world, b2_dynamicBody, draw_ball(i % columns, i / columns)));
    const double spent = TIME_TICKS(run, world.Step(1 / TICKS_IN_SECOND, VELOCITY_ITERATIONS, POSITION_ITERATIONS));
    int inside = 0;
    for (const b2Body *ball : balls) {
        const b2Vec2 centre = PIXELS_IN_METRE * ball->GetPosition();
        if (centre.x > 0 && centre.x < side && centre.y > 0 && centre.y < side)
            inside++;
    }
    std::printf("inside=%d rebounds=%d", inside, counter.rebounds());
    return spent;
}
