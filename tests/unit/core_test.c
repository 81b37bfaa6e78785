#include "core/interner.h"
#include "core/natural.h"
#include "core/random.h"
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

TEST(naturals_agree_with_machine_arithmetic)
{
    struct fixture fixture = {0};
    struct scope *scope = begin(&fixture);
    struct random random = random_stream(2, 0);
    natural a = {0}, b = {0};
    for (int i = 0; i < 10000; i++) {
        uint64_t x = random_next(&random) >> (33 + i % 31), y = random_next(&random) >> 33;
        uint32_t small = (uint32_t)random_next(&random) | 1;
        natural_set(scope, &a, x);
        natural_set(scope, &b, y);
        assert_int_equal(natural_less(&a, &b), x < y);
        natural_multiply(scope, &a, &b);
        natural_add_scaled(scope, &a, &b, small);
        natural_divide(&a, small);
        assert_int_equal(natural_clamp(&a), (x * y + y * small) / small);
    }
    natural_set(scope, &a, 1);
    natural_scale_power(scope, &a, 2, 128);
    assert_string_equal(natural_decimal(scope, &a), "340282366920938463463374607431768211456");
    assert_int_equal(natural_clamp(&a), UINT64_MAX);
    scope_clear(scope);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scope_stops_at_the_memory_limit_and_gives_all_back),
        cmocka_unit_test(an_interner_agrees_with_a_table),
        cmocka_unit_test(naturals_agree_with_machine_arithmetic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
