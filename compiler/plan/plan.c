#include "plan/plan.h"
const char *plan_program(Program *program, Strings disabled, bool verify)
{
    (void)program;
    (void)disabled;
    (void)verify;
    return NULL;
}
Strings plan_pass_names(Arena *arena)
{
    (void)arena;
    return (Strings){0};
}
