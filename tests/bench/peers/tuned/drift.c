/* drift: one vector loop for each kind. */
#include "../scenes/drift.h"
#include "columns.h"

/* Each kind uses some of the columns. */
typedef struct Table {
    Movers movers;
    int *angle, *spin, *hp, *regeneration, *resting, *rested;
    float *ax, *ay;
} Table;

INLINE void tire_without_branches(int *hp, int regeneration, int *resting)
{
    int was_resting = *resting;
    int changed = *hp + select_int(was_resting, regeneration, -1);
    int full = was_resting & (changed >= 100);
    *hp = select_int(full, 100, changed);
    *resting = select_int(was_resting, !full, changed <= 0);
}

INLINE float limit_speed(float speed)
{
    return select_float(speed < -4, -4, select_float(speed > 4, 4, speed));
}

KERNEL void tick_rocks(MOVER_PARAMETERS, int *restrict angle, const int *restrict spin)
{
    for (int i = 0; i < padded(count); i++) {
        reflect(&x[i], &vx[i], WORLD);
        reflect(&y[i], &vy[i], WORLD);
        int turned = angle[i] + spin[i];
        angle[i] = turned - (360 & -(turned >= 360));
    }
}

KERNEL void tick_ships(MOVER_PARAMETERS, const float *restrict ax, const float *restrict ay, int *restrict hp,
                       const int *restrict regeneration, int *restrict resting)
{
    for (int i = 0; i < padded(count); i++) {
        float across = limit_speed(vx[i] + ax[i]);
        float down = limit_speed(vy[i] + ay[i]);
        reflect(&x[i], &across, WORLD);
        reflect(&y[i], &down, WORLD);
        vx[i] = across;
        vy[i] = down;
        tire_without_branches(&hp[i], regeneration[i], &resting[i]);
    }
}

KERNEL void tick_critters(MOVER_PARAMETERS, int *restrict hp, const int *restrict regeneration, int *restrict resting,
                          int *restrict rested)
{
    for (int i = 0; i < padded(count); i++) {
        reflect(&x[i], &vx[i], WORLD);
        reflect(&y[i], &vy[i], WORLD);
        tire_without_branches(&hp[i], regeneration[i], &resting[i]);
        rested[i] += resting[i];
    }
}

static void tick(const Table *rocks, const Table *ships, const Table *critters)
{
    tick_rocks(MOVER_ARGUMENTS(rocks->movers), rocks->angle, rocks->spin);
    tick_ships(MOVER_ARGUMENTS(ships->movers), ships->ax, ships->ay, ships->hp, ships->regeneration, ships->resting);
    tick_critters(MOVER_ARGUMENTS(critters->movers), critters->hp, critters->regeneration, critters->resting,
                  critters->rested);
}

static Table create_table(int kind, int capacity)
{
    Table table = {.movers = create_movers(capacity)};
    if (kind == ROCK) {
        table.angle = create_ints(capacity);
        table.spin = create_ints(capacity);
        return table;
    }
    table.hp = create_ints(capacity);
    table.regeneration = create_ints(capacity);
    table.resting = create_ints(capacity);
    if (kind == SHIP) {
        table.ax = create_floats(capacity);
        table.ay = create_floats(capacity);
    } else {
        table.rested = create_ints(capacity);
    }
    return table;
}

static void add(Table *table, Drifter drifter)
{
    int row = add_row(&table->movers, drifter.motion);
    if (table->spin)
        table->spin[row] = drifter.spin;
    if (table->hp) {
        table->hp[row] = drifter.health.hp;
        table->regeneration[row] = drifter.health.regeneration;
    }
    if (table->ax) {
        table->ax[row] = drifter.ax;
        table->ay[row] = drifter.ay;
    }
}

static void count_table(Figures *figures, const Table *table)
{
    for (int i = 0; i < table->movers.count; i++) {
        fold(&figures->pos, place(table->movers.x[i], table->movers.y[i]));
        fold(&figures->angle, table->angle ? table->angle[i] : 0);
        fold(&figures->hp, table->hp ? table->hp[i] : 0);
        fold(&figures->rested, table->rested ? table->rested[i] : 0);
    }
}

double run_workload(Run run)
{
    random_state = run.seed;
    Table tables[KINDS];
    for (int kind = 0; kind < KINDS; kind++)
        tables[kind] = create_table(kind, run.size);
    for (int i = 0; i < run.size; i++) {
        Drifter drifter = draw_drifter();
        add(&tables[drifter.kind], drifter);
    }
    double spent = TIME_TICKS(run, tick(&tables[ROCK], &tables[SHIP], &tables[CRITTER]));
    Figures figures = {0};
    for (int kind = 0; kind < KINDS; kind++)
        count_table(&figures, &tables[kind]);
    print_figures(figures);
    return spent;
}
