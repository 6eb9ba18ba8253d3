/* Choosing a variant at run time. builds.h is generated: for each set, from its widest build to
 * its narrowest, a line BUILD(symbol, features). */
#include <string.h>

#include "cpu.h"

#pragma GCC visibility push(default)
#include "sigcycles.h"
#pragma GCC visibility pop

#define BUILD(symbol, features) extern const struct sigcycles_scheme symbol;
#include "builds.h"
#undef BUILD

static const struct {
    const struct sigcycles_scheme *scheme;
    unsigned long needs;
} builds[] = {
#define BUILD(symbol, features) {&(symbol), features},
#include "builds.h"
};

#define BUILDS (sizeof builds / sizeof *builds)

const struct sigcycles_scheme *sigcycles_find_variant(const char *name, const char *variant)
{
    const unsigned long lacking = ~sigcycles_cpu_features();

    for (size_t i = 0; name && i < BUILDS; i++) {
        const struct sigcycles_scheme *scheme = builds[i].scheme;

        if (strcmp(scheme->name, name) == 0 && (builds[i].needs & lacking) == 0 &&
            (!variant || strcmp(scheme->variant, variant) == 0))
            return scheme;
    }
    return NULL;
}

const struct sigcycles_scheme *sigcycles_find(const char *name)
{
    return sigcycles_find_variant(name, NULL);
}

/* Each set has one build that needs nothing. */
const char *sigcycles_name(size_t index)
{
    for (size_t i = 0; i < BUILDS; i++)
        if (builds[i].needs == 0 && index-- == 0)
            return builds[i].scheme->name;
    return NULL;
}
