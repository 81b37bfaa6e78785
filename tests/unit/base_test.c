#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/containers/bignum.h"
#include "base/containers/interner.h"
#include "base/containers/random.h"
#include "logic/sat/sat.h"
#include "unit.h"

struct fixture {
    struct budget budget;
    struct task task;
    struct scope scope;
};

static struct scope *begin(struct fixture *fixture)
{
    task_begin(&fixture->task, &fixture->budget);
    fixture->scope.task = &fixture->task;
    return &fixture->scope;
}

static void count_release(void *releases)
{
    ++*(int *)releases;
}

static void allocate_forever(struct scope *scope, void *releases)
{
    scope_defer(scope_open(scope), count_release, releases);
    for (;;)
        scope_resize(scope, NEW(scope, char, 100), 1000, 1);
}

TEST(a_scope_stops_at_the_memory_limit_and_gives_all_back)
{
    struct fixture fixture = {.budget.memory = 1 << 20};
    int releases = 0;
    assert_false(scope_try(begin(&fixture), allocate_forever, &releases));
    assert_int_equal(fixture.task.failure.kind, FAILURE_MEMORY);
    assert_int_equal(releases, 0);
    scope_clear(&fixture.scope);
    task_end(&fixture.task);
    assert_int_equal(releases, 1);
    assert_int_equal(fixture.budget.memory_used, 0);
}

static void allocate_past_the_limit(struct scope *scope, void *argument)
{
    (void)argument;
    scope_free(scope, NEW(scope, char, 2 << 20));
}

static void fail_while_exempt(struct scope *scope, void *argument)
{
    allocate_past_the_limit(scope_open_exempt(scope), argument);
    scope_fail(scope, NOWHERE, "bad input");
}

TEST(limits_are_lifted_only_while_an_exempt_scope_is_open)
{
    struct fixture fixture = {.budget.memory = 1 << 20};
    struct scope *root = begin(&fixture), *outer = scope_open_exempt(root);
    atomic_store(&fixture.budget.cancelled, true);
    scope_close(scope_open_exempt(root));
    assert_true(scope_try(root, allocate_past_the_limit, NULL));
    assert_int_equal(task_must_stop(&fixture.task), FAILURE_NONE);
    scope_close(outer);
    assert_false(scope_try(root, allocate_past_the_limit, NULL));

    struct scope *failed = scope_open(root);
    assert_false(scope_try(failed, fail_while_exempt, NULL));
    assert_int_equal(fixture.task.failure.kind, FAILURE_INPUT);
    scope_close(failed);
    assert_int_equal(task_must_stop(&fixture.task), FAILURE_CANCELLED);
    task_end(&fixture.task);
}

TEST(an_interner_agrees_with_a_table)
{
    struct fixture fixture = {0};
    struct interner interner = {.scope = begin(&fixture)};
    struct random random = random_stream(1, 0);
    for (int round = 0; round < 3; round++) {
        uint32_t ids[5000] = {0}, count = 0; /* id + 1 */
        for (int i = 0; i < 20000 >> (5 * round); i++) {
            uint32_t value = random_below(&random, COUNT_OF(ids)), key[3] = {value};
            size_t size = 4 + value % 8;
            assert_int_equal(interner_find(&interner, key, size), (uint32_t)(ids[value] - 1));
            if (!ids[value])
                ids[value] = ++count;
            assert_int_equal(interner_add(&interner, key, size), ids[value] - 1);
            assert_memory_equal(interner_key(&interner, ids[value] - 1), key, size);
        }
        interner_reset(&interner);
    }
    scope_clear(&fixture.scope);
}

TEST(bignums_agree_with_machine_arithmetic)
{
    struct fixture fixture = {0};
    struct scope *scope = begin(&fixture);
    struct random random = random_stream(2, 0);
    bignum a = {0}, b = {0};
    for (int i = 0; i < 10000; i++) {
        uint64_t x = random_next(&random) >> (33 + i % 31), y = random_next(&random) >> 33;
        uint32_t small = (uint32_t)random_next(&random) | 1;
        bignum_set(scope, &a, x);
        bignum_set(scope, &b, y);
        assert_int_equal(bignum_less(&a, &b), x < y);
        bignum_multiply(scope, &a, &b);
        bignum_add_scaled(scope, &a, &b, small);
        bignum_divide(&a, small);
        assert_int_equal(bignum_clamp(&a), (x * y + y * small) / small);
    }
    bignum_set(scope, &a, 1);
    bignum_scale_power(scope, &a, 2, 128);
    assert_string_equal(bignum_decimal(scope, &a), "340282366920938463463374607431768211456");
    assert_int_equal(bignum_clamp(&a), UINT64_MAX);
    scope_clear(scope);
}

static void write_file(const char *root, const char *name, const char *text)
{
    char path[256];
    for (char *slash = path + snprintf(path, sizeof path, "%s/", root); *name; *++slash = '\0') {
        if (*name == '/')
            mkdir(path, 0700);
        *slash = *name++;
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

TEST(the_memory_limit_is_the_least_of_our_control_group_and_those_above)
{
    char root[] = "/tmp/gadgetry-XXXXXX";
    assert_non_null(mkdtemp(root));
    assert_int_equal(control_group_memory_limit(root), UINT64_MAX);
    write_file(root, "proc/self/cgroup", "0::/slurm/job/step\n");
    write_file(root, "sys/fs/cgroup/slurm/job/step/memory.max", "max\n");
    write_file(root, "sys/fs/cgroup/slurm/job/memory.max", "5000\n");
    write_file(root, "sys/fs/cgroup/slurm/other/memory.max", "10\n");
    write_file(root, "sys/fs/cgroup/memory.max", "9000\n");
    assert_int_equal(control_group_memory_limit(root), 5000);
    write_file(root, "proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n0::/\n");
    assert_int_equal(control_group_memory_limit(root), 9000);
    write_file(root, "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "700\n");
    assert_int_equal(control_group_memory_limit(root), 700);
    nftw(root, remove_entry, 8, FTW_DEPTH);
}

/* Nine pigeons fit in eight holes only if variable 1 is true, which the constraint forbids. */
TEST(a_constraint_does_not_outlive_a_search_that_was_stopped)
{
    enum { HOLES = 8 };
    struct fixture fixture = {0};
    struct sat *sat = sat_new(begin(&fixture));
    struct cnf *cnf = sat_cnf(sat);
    int excuse = cnf_variable(cnf), first = cnf_variables(cnf, (HOLES + 1) * HOLES);
    for (int pigeon = 0; pigeon <= HOLES; pigeon++) {
        int clause[HOLES + 1] = {excuse};
        for (int hole = 0; hole < HOLES; hole++) {
            clause[hole + 1] = first + pigeon * HOLES + hole;
            for (int other = 0; other < pigeon; other++)
                CNF_CLAUSE(cnf, -clause[hole + 1], -(first + other * HOLES + hole));
        }
        cnf_add_clause(cnf, clause, HOLES + 1);
    }
    sat_constrain(sat, (int[]){-excuse}, 1);
    assert_int_equal(sat_solve(sat, NULL, 0, 1), ANSWER_UNDECIDED);
    assert_int_equal(sat_solve(sat, NULL, 0, UNLIMITED_WORK), ANSWER_YES);
    scope_clear(&fixture.scope);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scope_stops_at_the_memory_limit_and_gives_all_back),
        cmocka_unit_test(limits_are_lifted_only_while_an_exempt_scope_is_open),
        cmocka_unit_test(an_interner_agrees_with_a_table),
        cmocka_unit_test(bignums_agree_with_machine_arithmetic),
        cmocka_unit_test(the_memory_limit_is_the_least_of_our_control_group_and_those_above),
        cmocka_unit_test(a_constraint_does_not_outlive_a_search_that_was_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
