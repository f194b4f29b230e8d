// A C++ program that calls a game's reactions, reads its events and provides its externs.
#include "orchard.h"

#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Orchard {
    std::vector<int32_t> weekly_rain{0, 8, 2, 0, 12, 3, 1};
    std::map<std::string, int> harvest;
    std::unique_ptr<orchard_state> game = std::make_unique<orchard_state>();

    Orchard()
    {
        check(orchard_init(game.get(), 1, this));
    }

    void plant(const std::string &name, int32_t thirst)
    {
        check(orchard_plant(game.get(), name.c_str(), thirst, nullptr, this));
    }

    void pass_a_day()
    {
        const orchard_input input{};
        check(orchard_step(game.get(), &input, this));
        for (int32_t row = 0; row < orchard_ripened_count(game.get()); row++)
            harvest[orchard_text_chars(&orchard_ripened(game.get(), row)->name)]++;
    }

    void check(bool succeeded) const
    {
        if (!succeeded)
            throw std::runtime_error(orchard_fault(game.get()));
    }
};

// `context` is the last argument of whichever call into the game is running.
int32_t orchard_rainfall(void *context, int32_t day)
{
    const auto &rain = static_cast<Orchard *>(context)->weekly_rain;
    return rain[static_cast<size_t>(day) % rain.size()];
}

int main()
{
    Orchard orchard;
    orchard.plant("fig", 1);
    orchard.plant("pear", 5);
    for (int day = 0; day < 70; day++)
        orchard.pass_a_day();
    for (const auto &[name, count] : orchard.harvest)
        std::cout << name << ": " << count << '\n';
}
