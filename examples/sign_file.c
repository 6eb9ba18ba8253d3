/* Sign and verify a file with SLH-DSA:
 *
 *     sign_file keygen PUBLIC SECRET
 *     sign_file sign   SECRET FILE SIGNATURE
 *     sign_file verify PUBLIC FILE SIGNATURE
 */
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sigcycles.h>

/* A context keeps these signatures from passing as those of another program. */
static const uint8_t context[] = "sign_file example";

struct contents {
    const uint8_t *bytes;
    size_t length;
};

static void fail(const char *subject, const char *cause)
{
    if (cause)
        fprintf(stderr, "%s: %s\n", subject, cause);
    else
        perror(subject);
    exit(1);
}

static struct contents map(const char *path)
{
    struct stat facts;
    int file = open(path, O_RDONLY);

    if (file < 0 || fstat(file, &facts) != 0)
        fail(path, NULL);
    if (!S_ISREG(facts.st_mode))
        fail(path, "not a regular file");
    size_t length = (size_t)facts.st_size;
    void *bytes = length ? mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
    if (bytes == MAP_FAILED)
        fail(path, NULL);
    close(file);
    return (struct contents){bytes, length};
}

static const uint8_t *map_key(const char *path, size_t length)
{
    struct contents key = map(path);

    if (key.length != length)
        fail(path, "not a key of the right kind");
    return key.bytes;
}

static void create(const char *path, const uint8_t *bytes, size_t length, mode_t mode)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL, mode);

    if (file < 0 || write(file, bytes, length) != (ssize_t)length || close(file) != 0)
        fail(path, NULL);
}

int main(int argc, char **argv)
{
    const struct sigcycles_scheme *scheme = sigcycles_find("slhdsa128fsha2");

    if (!scheme)
        fail("slhdsa128fsha2", "the library was built without it");

    if (argc == 4 && strcmp(argv[1], "keygen") == 0) {
        uint8_t pk[32], sk[64];

        if (scheme->keypair(pk, sk) != SIGCYCLES_OK)
            fail(argv[3], "cannot make a key");
        create(argv[3], sk, sizeof sk, 0600);
        create(argv[2], pk, sizeof pk, 0644);
    } else if (argc == 5 && strcmp(argv[1], "sign") == 0) {
        static uint8_t signature[17088];
        const uint8_t *sk = map_key(argv[2], scheme->secret_key_bytes);
        struct contents file = map(argv[3]);

        if (scheme->slhdsa->sign(signature, file.bytes, file.length, context, sizeof context - 1,
                                 sk, SIGCYCLES_HEDGED) != SIGCYCLES_OK)
            fail(argv[3], "cannot sign");
        create(argv[4], signature, sizeof signature, 0644);
    } else if (argc == 5 && strcmp(argv[1], "verify") == 0) {
        const uint8_t *pk = map_key(argv[2], scheme->public_key_bytes);
        struct contents file = map(argv[3]), signature = map(argv[4]);

        if (scheme->slhdsa->verify(signature.bytes, signature.length, file.bytes, file.length,
                                   context, sizeof context - 1, pk) != SIGCYCLES_OK)
            fail(argv[3], "the signature is not valid");
        printf("valid (%s, %s)\n", scheme->name, scheme->variant);
    } else {
        fail("usage",
             "sign_file keygen PUBLIC SECRET | sign SECRET FILE SIG | verify PUBLIC FILE SIG");
    }
    return 0;
}
