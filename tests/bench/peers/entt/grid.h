// A uniform grid. Each box is copied into every cell that it touches, so a search never goes back to the registry.
#ifndef PEERS_ENTT_GRID_H
#define PEERS_ENTT_GRID_H

#include "../common/cells.h"

#include <algorithm>
#include <entt/entity/entity.hpp>
#include <numeric>
#include <vector>

class Grid
{
  public:
    explicit Grid(int world) : columns(columns_of(world)), starts(static_cast<size_t>(columns * columns + 1))
    {
    }

    template <class Visit> void each_cell(const Box &box, Visit visit) const
    {
        const CellRange range = cells_of(box);
        for (int line = range.top; line <= range.bottom; line++)
            for (int column = range.left; column <= range.right; column++)
                visit(line * columns + column);
    }

    // The view gives one component, and then the box.
    template <class View> void build(View view)
    {
        std::fill(starts.begin(), starts.end(), 0);
        int *start = starts.data();
        view.each([&](entt::entity, auto &, const Box &box) { each_cell(box, [&](int cell) { start[cell]++; }); });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        items.resize(static_cast<size_t>(starts.back()));
        Item *item = items.data();
        view.each([&](entt::entity entity, auto &, const Box &box) {
            each_cell(box, [&](int cell) { item[--start[cell]] = {box, entity}; });
        });
    }

    template <class Visit> void each_pair(Visit visit) const
    {
        const int *start = starts.data();
        const Item *item = items.data();
        for (int cell = 0; cell < columns * columns; cell++)
            for (int i = start[cell], end = start[cell + 1]; i < end; i++)
                for (int j = i + 1; j < end; j++)
                    if (meet(columns, cell, item[i].box, item[j].box))
                        visit(item[i].entity, item[j].entity);
    }

    template <class Visit> void search(int cell, const Box &box, Visit visit) const
    {
        const int *start = starts.data();
        const Item *item = items.data();
        for (int i = start[cell]; i < start[cell + 1]; i++)
            if (meet(columns, cell, box, item[i].box))
                visit(item[i].entity);
    }

  private:
    struct Item {
        Box box;
        entt::entity entity;
    };

    int columns;
    std::vector<int> starts;
    std::vector<Item> items;
};

#endif
