/* Take samples on request. After a greeting that lists the operations, each line
 *
 *     OPERATION MESSAGE_BYTES MOST_KEYS MOST_SAMPLES NANOSECONDS WARM_UP_NANOSECONDS
 *
 * is answered with at least one sample, and with more while both limits allow. Opening keeps to
 * the signatures of the first MOST_KEYS keys, which must be 2 or more. */
#define _GNU_SOURCE
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "counter.h"
#include "driver.h"
#include "streams.h"

#define MAX_KEYS       17
#define MAX_SIGNATURES 64
#define MAX_SAMPLES    4096

struct key {
    unsigned char *pk, *sk;
};

struct signed_message {
    unsigned char *sm;
    length_t length;
    const struct key *key;
};

/* The latest signatures of one message length, which opening goes through in turn. */
struct messages {
    size_t length;
    unsigned char *m, *out;
    struct signed_message ring[MAX_SIGNATURES];
    size_t signed_count, opened_count;
    size_t next_key, keys_signed, keys_to_open;
    struct messages *next;
};

static const struct subject *subject;
static struct counter counter;

/* The first key pairs made are kept for signing. Later ones go to the spare slot after them. */
static struct key keys[MAX_KEYS + 1];
static size_t keys_made, keys_wanted;

static struct messages *messages_of(size_t length)
{
    static struct messages *all;
    struct messages *found = all;

    while (found && found->length != length)
        found = found->next;
    if (!found) {
        found = (struct messages *)allocate(sizeof *found);
        found->length = length;
        found->m = allocate(length);
        found->out = allocate(length + subject->output_bytes);
        found->next = all;
        all = found;
    }
    return found;
}

/* Memory whose pages are already mapped, so that no sample pays for that. */
static unsigned char *touched(size_t bytes)
{
    return memset(allocate(bytes), 0, bytes);
}

static uint64_t elapsed(uint64_t start, int status, const char *call)
{
    uint64_t spent = counter.read() - start;

    if (status != 0)
        fail("%s returns %d while being timed", call, status);
    return spent;
}

static uint64_t sample_keypair(void)
{
    struct key *key = &keys[keys_made];

    if (!key->pk)
        *key = (struct key){touched(subject->public_key_bytes), touched(subject->secret_key_bytes)};
    if (keys_made < keys_wanted)
        keys_made++;
    uint64_t start = counter.read();
    return elapsed(start, subject->keypair(key->pk, key->sk), "crypto_sign_keypair");
}

static uint64_t sample_sign(struct messages *messages)
{
    struct signed_message *slot = &messages->ring[messages->signed_count % MAX_SIGNATURES];

    if (!slot->sm)
        slot->sm = touched(messages->length + subject->output_bytes);
    if (messages->next_key == keys_made)
        messages->next_key = 0;
    slot->key = &keys[messages->next_key++];
    if (messages->keys_signed < messages->next_key)
        messages->keys_signed = messages->next_key;
    messages->signed_count++;
    random_bytes(messages->m, messages->length);
    uint64_t start = counter.read();
    return elapsed(
        start, subject->sign(slot->sm, &slot->length, messages->m, messages->length, slot->key->sk),
        "crypto_sign");
}

static size_t signatures_held(const struct messages *messages)
{
    return messages->signed_count < MAX_SIGNATURES ? messages->signed_count : MAX_SIGNATURES;
}

static int is_to_open(const struct messages *messages, const struct signed_message *slot)
{
    return slot->key < keys + messages->keys_to_open;
}

static size_t signatures_to_open(const struct messages *messages)
{
    size_t count = 0;

    for (size_t i = 0; i < signatures_held(messages); i++)
        count += is_to_open(messages, &messages->ring[i]);
    return count;
}

static uint64_t sample_open(struct messages *messages)
{
    const struct signed_message *slot;
    length_t length;

    do
        slot = &messages->ring[messages->opened_count++ % signatures_held(messages)];
    while (!is_to_open(messages, slot));
    uint64_t start = counter.read();
    return elapsed(start,
                   subject->open(messages->out, &length, slot->sm, slot->length, slot->key->pk),
                   "crypto_sign_open");
}

static uint64_t sample_hash(struct messages *messages)
{
    random_bytes(messages->m, messages->length);
    uint64_t start = counter.read();
    return elapsed(start, subject->hash(messages->out, messages->m, messages->length),
                   "crypto_hash");
}

static uint64_t sample_probe(const char *name)
{
    const struct probe *probe = subject->probes;

    while (probe && probe->name && strcmp(probe->name, name) != 0)
        probe++;
    if (!probe || !probe->name)
        fail("no operation %s", name);
    if (probe->prepare)
        probe->prepare();
    if (!probe->run)
        return probe->count();
    uint64_t start = counter.read();
    probe->run();
    return counter.read() - start;
}

static uint64_t sample(const char *operation, struct messages *messages)
{
    if (strcmp(operation, "keypair") == 0)
        return sample_keypair();
    if (strcmp(operation, "sign") == 0)
        return sample_sign(messages);
    if (strcmp(operation, "open") == 0)
        return sample_open(messages);
    if (strcmp(operation, "hash") == 0)
        return sample_hash(messages);
    return sample_probe(operation);
}

/* Make the keys and signatures that the operation needs: the fewest that will do, and more
 * for as long as `allowance` nanoseconds last. */
static void provide_inputs(const char *operation, struct messages *messages, uint64_t allowance)
{
    int opening = strcmp(operation, "open") == 0;
    uint64_t deadline = nanoseconds() + allowance;

    if (opening || strcmp(operation, "sign") == 0)
        while (keys_made == 0 || (keys_made < keys_wanted && nanoseconds() < deadline))
            sample_keypair();
    if (opening)
        while (messages->signed_count < 2 ||
               (messages->signed_count < MAX_SIGNATURES && nanoseconds() < deadline))
            sample_sign(messages);
}

static void take_turn(const char *operation, struct messages *messages, size_t most,
                      uint64_t allowance, uint64_t warm_up)
{
    static uint64_t samples[MAX_SAMPLES];
    size_t count = 0;

    provide_inputs(operation, messages, allowance);
    for (uint64_t warm = nanoseconds() + warm_up; nanoseconds() < warm;)
        sample(operation, messages);
    uint64_t deadline = nanoseconds() + allowance;
    do
        samples[count++] = sample(operation, messages);
    while (count < most && count < MAX_SAMPLES && nanoseconds() < deadline);
    struct calibration core = counter_calibrate(&counter);

    fprintf(answers, "{\"per_cycle\":%.4f,\"issue_rate\":%.2f,", core.per_cycle, core.issue_rate);
    fprintf(answers, "\"keys\":%zu,\"signatures\":%zu,\"samples\":[", messages->keys_signed,
            strcmp(operation, "open") == 0 ? signatures_to_open(messages)
                                           : signatures_held(messages));
    for (size_t i = 0; i < count; i++)
        fprintf(answers, "%s%" PRIu64, i ? "," : "", samples[i]);
    fputs("]}\n", answers);
    fflush(answers);
}

static void greet(void)
{
    fprintf(answers, "{\"counter\":\"%s\",\"unit\":\"%s\",\"probes\":[", counter.name,
            counter.unit);
    for (const struct probe *probe = subject->probes; probe && probe->name; probe++)
        fprintf(answers, "%s{\"name\":\"%s\",\"items\":%u,\"timed\":%s,\"by_mean\":%s}",
                probe == subject->probes ? "" : ",", probe->name, probe->items ? probe->items : 1,
                probe->run ? "true" : "false", probe->by_mean ? "true" : "false");
    fputs("]}\n", answers);
    fflush(answers);
}

static void pin(int core)
{
    cpu_set_t cores;

    CPU_ZERO(&cores);
    CPU_SET(core, &cores);
    if (sched_setaffinity(0, sizeof cores, &cores) != 0)
        fail("cannot run on core %d", core);
}

void measure(struct subject *loaded, int key_count, int core)
{
    unsigned char seed[32];
    char line[256];

    if (key_count < 1 || key_count > MAX_KEYS)
        fail("the number of keys must be from 1 to %d", MAX_KEYS);
    if (getrandom(seed, sizeof seed, 0) != sizeof seed)
        fail("the kernel gives no random bytes");
    random_seed(seed);
    loaded->randombytes = random_bytes;
    subject = loaded;
    keys_wanted = (size_t)key_count;
    pin(core);
    counter = counter_open();

    greet();
    while (fgets(line, sizeof line, stdin)) {
        char *rest = line + strcspn(line, " ");
        if (*rest == '\0')
            fail("malformed request");
        *rest++ = '\0';
        struct messages *messages = messages_of(strtoull(rest, &rest, 10));
        messages->keys_to_open = strtoull(rest, &rest, 10);
        size_t most = strtoull(rest, &rest, 10);
        uint64_t allowance = strtoull(rest, &rest, 10);
        take_turn(line, messages, most, allowance, strtoull(rest, NULL, 10));
    }
}
