/* Every command survives a failed allocation, whether ours, jansson's, utf8proc's or CaDiCaL's:
 * it gives its usual results, or says that memory ran out. The linker's --wrap sends the static
 * libraries' calls here. */
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/containers/random.h"
#include "gadgetry.h"
#include "io/text.h"
#include "unit.h"

/* GADGETRY_FAILURES=N tries N allocations of each job, and a large N tries all. */
enum { USUAL_FAILURES = 60, SLOWNESS = 20, TRANSCRIPT_SIZE = 1 << 22 };

static atomic_long allocations, live_blocks, first_failure, last_failure;
static atomic_bool refuses_threads;

static bool must_fail(void)
{
    long number = ++allocations;
    bool fails = number >= first_failure && number <= last_failure;
    if (fails)
        errno = ENOMEM;
    return fails;
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
#define WRAP(type, name, parameters)                                                               \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAP(void *, malloc, (size_t size))
{
    return must_fail() ? NULL : counted(__real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

WRAP(void *, realloc, (void *block, size_t size))
{
    return must_fail() ? NULL : __real_realloc(block, size);
}

WRAP(void, free, (void *block))
{
    live_blocks -= block != NULL;
    __real_free(block);
}

_Noreturn void _ZSt17__throw_bad_allocv(void);
__attribute__((weak)) void __lsan_ignore_object(const void *block);

/* CaDiCaL cannot be freed once it has thrown, so its blocks are no leak in a run that may fail it.
 */
static void *new_block(void *(*allocate)(size_t), size_t size)
{
    if (must_fail())
        _ZSt17__throw_bad_allocv();
    void *block = allocate(size);
    if (first_failure && __lsan_ignore_object)
        __lsan_ignore_object(block);
    return block;
}

/* C++'s new and new[] */
WRAP(void *, _Znwm, (size_t size))
{
    return new_block(__real__Znwm, size);
}

WRAP(void *, _Znam, (size_t size))
{
    return new_block(__real__Znam, size);
}

WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument))
{
    return refuses_threads ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* ---- Jobs ---- */

static const struct {
    const char *name, *text;
} INPUTS[] = {
    {"crossword",
     "regex-crossword\nname: Square\nrows:\n/[BC]A[^A-S]/\n/(AR|OR)E/\n/(?=T).E[N-P]/\n"
     "columns:\n/C[A-E]T|B.D/\n/A(R|L)+E/\n/[^E]E[NX]/\n"},
    {"echoes",
     "{\"type\":\"regex-crossword\",\"height\":3,\"width\":4,\"rows\":\"(.)(.)\\\\2\\\\1\","
     "\"columns\":\"(?!.*AA).*\",\"alphabet\":\"AB\",\"meta\":{\"a long member's name\":"
     "[1.5,\"a string of more than thirty-two characters\",12345678901234567]}}"},
    {"no-size", "{\"type\":\"regex-crossword\",\"rows\":\"0*10*10*\",\"columns\":\"0*(10*){3}\"}"},
    {"grid", "[\"CAT\",\"ARE\",\"TEN\"]"},
    {"regex-game", "regex-game\nalphabet: AB\nrows:\n/A.|BB/\n/(.)\\1/\ncolumns:\n/A.|BA/\n/.B/\n"},
    {"board", "..B.\nAAB.\n.CC.\nD...\nD..x\n"},
    {"boards", "..B.AAB.........\n..B.AAB...CC....\n...BAA.B........\n"},
    {"crowded", "rush-hour\n..QLDT..x.\nUUQLDTIIII\nFF..D..OOO\n..AA...G.B\nMMWWNN.G.B\n"
                "V.KKKSSG.C\nV.REEEEPPC\nV.RXXJJJ.C\n..R...HHH.\n"},
    {"cards", "cards\n#ooo/oo#o\no#o#/oooo\noo#o/o#oo\n#oo#/oooo\no#oo/ooo#\n"},
    {"card-game", "card-game\nooo/###\nooo/ooo\n#oo/ooo\n##o/oo#\no#o/oo#\n"},
    {"words", "crozzle\nsize: 4x4\ngoal: 30\nCAFE\xCC\x81\nACE\nFAR\n"},
    {"layout", "ACE\n"},
    {"formula", "(a xor b xor c) and not (a and b and c)"},
    {"clauses", "p cnf 2 2\n1 2 0\n-1 0\n"},
    {"model", "{\"solution\":[-1,2]}"},
    {"flips", "{\"solution\":[1,2,3,-4,5]}"},
    {"qbf", "p cnf 3 3\ne 1 0\na 2 0\ne 3 0\n1 2 0\n2 3 0\n-2 -3 0\n"},
    {"tile", "tile\ninputs: W\noutputs: E\nclaim: W -> E\nxxxxx\n<-><>\nxxxxx\n"},
    {"jammed", "rush-hour\nAA.x\nBB..\n"},
    {"states", "closed-set\ncars: A\n0\n1\n"},
    {"false", "p cnf 1 2\n1 0\n-1 0\n"},
    {"broken", "{\"type\":\"cnf\",\"clauses\":[[1,2],[\"three\"]]}"},
};

/* A word is an option, with =VALUE, a line to play, after >, or an operand. The operand ^ is what
 * the job before printed. A job that starts with ~ is slow, so it is tried less. It has several
 * methods, and if memory fails one then another may give another solution. One that starts with +
 * proves its answer first and then adds to it, so it may keep the answer and say that memory
 * failed. */
static const char *const JOBS[] = {
    "solve crossword --unique --json",
    "solve echoes --all",
    "solve no-size --max-size=4",
    "verify crossword grid --json",
    "count echoes",
    "hint crossword --json",
    "analyze crossword --json",
    "convert echoes",
    "render crossword --solved",
    "play crossword --json --picture >hint >solve >save",
    "generate regex-crossword --size=3 --difficulty=easy --solutions=answers",
    "solve regex-game --strategy --json",
    "verify regex-game ^",
    "play regex-game --json >\"AA\" >undo >hint",
    "solve regex-game --via=qbf",
    "solve board --json",
    "verify board ^",
    "~solve crowded --any",
    "solve board --via=cnf --max-moves=4",
    "solve boards --threads=2",
    "count board",
    "hint board",
    "analyze board --json",
    "+render boards --solved",
    "play board --json >B+1 >hint >save",
    "generate rush-hour --size=4 --moves=3 --count=2 --shard=0/2 --output=part",
    "generate rush-hour --tile=BOTH",
    "census --size=3x4 --json --checkpoint=/no/such/file",
    "solve cards --all --json",
    "hint cards",
    "render cards --solved",
    "generate cards --size=6x4 --answer=no",
    "solve card-game --strategy",
    "generate card-game --size=4x3 --solutions=answers",
    "verify words layout --json",
    "count words",
    "render words layout",
    "reduce words --to=cnf",
    "solve words --json",
    "hint words layout --json",
    "play words --json --picture >hint >save",
    "generate crozzle words --words=3 --solutions=answers",
    "solve formula --unique",
    "count formula --json",
    "convert formula --format=dimacs",
    "play formula --json >hint",
    "generate qbf --variables=4",
    "solve qbf --json",
    "solve qbf --via=regex-game",
    "solve clauses --via=cards",
    "reduce clauses --to=regex-crossword --explain --json",
    "embed ^ model",
    "reduce clauses --to=crozzle",
    "embed ^ model --json",
    "reduce clauses --to=rush-hour",
    "embed ^ model",
    "reduce qbf --to=card-game",
    "embed ^ --strategy",
    "reduce cards --to=cnf",
    "lift ^ flips --json",
    "play cards --json --via=cnf >hint",
    "reduce crossword --to=cnf --json",
    "generate regex-game --size=2",
    "render board --scene --json --solved",
    "convert board --format=text",
    "+analyze tile --json",
    "render tile --solved",
    "generate tile --tile=FAN2 --compact",
    "render card-game --strategy",
    "solve qbf --via=regex-game --one-regex",
    "+compare card-game false --json",
    "+compare false board",
    "reduce board --to=cnf --plain --max-moves=1",
    "reduce card-game --to=qbf --plain --json",
    "+solve false --proof=p --json",
    "+solve jammed --proof=p",
    "verify jammed states",
    "solve broken --json",
};

struct transcript {
    bool was_stopped;
    gadgetry_status status;
    size_t size;
    char text[TRANSCRIPT_SIZE];
};

static struct transcript usual, faulty, previous;

/* Results from the first `unknown` on may differ in any way, so they are not kept. Nor are a
 * checkpoint's marks, which go by the clock. */
static int receive(const gadgetry_result *result, void *user)
{
    struct transcript *transcript = user;
    transcript->was_stopped |= gadgetry_result_status(result) == GADGETRY_UNKNOWN;
    if (!transcript->was_stopped && gadgetry_result_channel(result) < GADGETRY_CHECKPOINT)
        transcript->size += (size_t)snprintf(
            transcript->text + transcript->size, TRANSCRIPT_SIZE - transcript->size, "%s%s",
            gadgetry_result_messages(result), gadgetry_result_output(result));
    return transcript->size >= TRANSCRIPT_SIZE;
}

static gadgetry_status add_word(gadgetry_job *job, char *word)
{
    if (*word == '-') {
        char *value = strchr(word, '=');
        if (value)
            *value++ = '\0';
        return gadgetry_job_set(job, word + 2, value);
    }
    const char *text = *word == '^' ? previous.text : "";
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++)
        if (strcmp(INPUTS[i].name, word) == 0)
            text = INPUTS[i].text;
    return gadgetry_job_add_text(job, word, text, strlen(text));
}

static void run(const char *line, struct transcript *transcript)
{
    char words[128], *rest;
    snprintf(words, sizeof words, "%s", line + (*line == '~' || *line == '+'));
    transcript->was_stopped = false;
    transcript->text[transcript->size = 0] = '\0';
    gadgetry_job *job = gadgetry_job_new(strtok_r(words, " ", &rest));
    gadgetry_status status = job ? gadgetry_job_set(job, "threads", "1") : GADGETRY_UNKNOWN;
    char *word = strtok_r(NULL, " ", &rest);
    for (; word && *word != '>' && status == GADGETRY_OK; word = strtok_r(NULL, " ", &rest))
        status = add_word(job, word);
    if (status == GADGETRY_OK)
        status = gadgetry_job_run(job, receive, transcript);
    for (; word && status < GADGETRY_ERROR; word = strtok_r(NULL, " ", &rest))
        status = gadgetry_job_play(job, word + 1, receive, transcript);
    transcript->status = status;
    gadgetry_job_free(job);
}

static bool is_as_usual(void)
{
    return faulty.status == usual.status && strcmp(faulty.text, usual.text) == 0;
}

static bool stopped_cleanly(void)
{
    return faulty.status == GADGETRY_UNKNOWN && strncmp(faulty.text, usual.text, faulty.size) == 0;
}

static bool kept_its_answer(const char *line)
{
    return *line == '+' && faulty.status == usual.status && strstr(faulty.text, "memory");
}

static bool is_other_solution(const char *line)
{
    char puzzle[32], check[64];
    if (faulty.status != GADGETRY_OK || sscanf(line, "~solve %31s", puzzle) != 1)
        return false;
    snprintf(check, sizeof check, "verify %s ^", puzzle);
    memcpy(previous.text, faulty.text, faulty.size + 1);
    run(check, &faulty);
    return faulty.status == GADGETRY_OK;
}

/* Fails allocations `first` to `last`. */
static bool survives(const char *line, long first, long last)
{
    allocations = live_blocks = 0;
    first_failure = first;
    last_failure = last;
    run(line, &faulty);
    first_failure = last_failure = 0;
    if (live_blocks == 0 &&
        (is_as_usual() || stopped_cleanly() || kept_its_answer(line) || is_other_solution(line)))
        return true;
    print_error("%s, failing allocations %ld to %ld: %ld blocks leaked, status %d\n%.300s\n", line,
                first, last, (long)live_blocks, faulty.status, faulty.text);
    return false;
}

static long number_from(const char *variable, long otherwise)
{
    const char *value = getenv(variable);
    return value ? strtol(value, NULL, 10) : otherwise;
}

TEST(a_failed_allocation_gives_unknown_or_changes_nothing)
{
    struct random random = random_stream((uint64_t)number_from("GADGETRY_SEED", 0), 0);
    long samples = number_from("GADGETRY_FAILURES", USUAL_FAILURES), faults = 0;
    for (size_t i = 0; i < COUNT_OF(JOBS); i++) {
        memcpy(previous.text, usual.text, usual.size + 1);
        allocations = 0;
        run(JOBS[i], &usual);
        long total = allocations, tries = *JOBS[i] == '~' ? samples / SLOWNESS + 1 : samples;
        long step = (total + tries - 1) / tries;
        if (usual.size == 0 || (usual.status >= GADGETRY_ERROR) != !!strstr(JOBS[i], "broken"))
            fail_msg("%s: status %d\n%s", JOBS[i], usual.status, usual.text);
        int shown = 0;
        for (long start = 1; start <= total && shown < 3; start += step) {
            long first = start + (long)random_below(&random, (uint32_t)step);
            shown += !survives(JOBS[i], first, first) + !survives(JOBS[i], first, LONG_MAX);
        }
        faults += shown;
    }
    assert_int_equal(faults, 0);
}

TEST(the_work_is_done_even_if_no_thread_can_be_started)
{
    static const char *const jobs[] = {
        "solve boards --threads=3",
        "solve crowded --any --threads=3",
        "generate cards --count=4 --threads=3",
        "census --size=4 --threads=3",
        "solve words --threads=3",
    };
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        run(jobs[i], &usual);
        refuses_threads = true;
        run(jobs[i], &faulty);
        refuses_threads = false;
        assert_string_equal(faulty.text, usual.text);
        assert_int_equal(faulty.status, GADGETRY_OK);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_gives_unknown_or_changes_nothing),
        cmocka_unit_test(the_work_is_done_even_if_no_thread_can_be_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
