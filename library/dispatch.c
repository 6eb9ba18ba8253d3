/* Finding a set by its name. */
#include <string.h>

#include "builds.h"

/* tolower would depend on the locale. */
static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static int is_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "-_");
        b += strspn(b, "-_");
        if (lower(*a) != lower(*b))
            return 0;
        if (*a == '\0')
            return 1;
    }
}

const struct sigcycles_scheme *sigcycles_find_variant(const char *name, const char *variant)
{
    for (const struct set *const *set = sigcycles_sets; name && *set; set++)
        for (const char *const *known = (*set)->names; *known; known++)
            if (is_same_name(*known, name))
                return sigcycles_choose(*set, variant);
    return NULL;
}

const struct sigcycles_scheme *sigcycles_find(const char *name)
{
    return sigcycles_find_variant(name, NULL);
}

const char *sigcycles_name(size_t index)
{
    for (const struct set *const *set = sigcycles_sets; *set; set++)
        if (index-- == 0)
            return (*set)->names[0];
    return NULL;
}
