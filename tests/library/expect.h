/* What the library's test programs share. */
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sigcycles.h>

#define EXPECT(condition) expect(condition, __LINE__, #condition)

static inline void expect(int holds, int line, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, condition);
        exit(1);
    }
}

static inline int all_are(const uint8_t *bytes, size_t length, uint8_t value)
{
    return length == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, length - 1) == 0);
}

/* For a command line PROGRAM SET VARIANT. */
static inline const struct sigcycles_scheme *chosen(int argc, char **argv)
{
    const struct sigcycles_scheme *scheme =
        argc == 3 ? sigcycles_find_variant(argv[1], argv[2]) : NULL;

    EXPECT(scheme != NULL);
    return scheme;
}

#endif
