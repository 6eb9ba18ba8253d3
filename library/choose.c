/* Choosing a build at run time. It names no set, so a static link takes in none with it. */
#include <string.h>

#include "builds.h"
#include "cpu.h"

int sigcycles_runs_here(const struct build *build)
{
    return (build->needs & ~sigcycles_cpu_features()) == 0;
}

const struct sigcycles_scheme *sigcycles_choose(const struct set *set, const char *variant)
{
    const unsigned long lacking = ~sigcycles_cpu_features();

    for (const struct build *const *build = set->builds; *build; build++)
        if (((*build)->needs & lacking) == 0 &&
            (!variant || strcmp((*build)->scheme.variant, variant) == 0))
            return &(*build)->scheme;
    return NULL;
}
