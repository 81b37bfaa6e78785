/* The Crozzle optimiser's archive: which grids it keeps, and which it works on. */
#include "puzzles/crozzle/solver/heuristic/archive.h"
#include "unit.h"

enum { WORDS = 20 };

static struct archive archive;
static struct placement store[4 * MAX_NICHES][WORDS];
static size_t stored;

/* Offers a grid of one family, whose last word is in the given column. */
static void offer(uint32_t family, int32_t column, int64_t score, double tolerance)
{
    placement_array grid = {store[stored++], WORDS, WORDS};
    for (uint32_t i = 0; i < WORDS; i++)
        grid.items[i] =
            (struct placement){family * WORDS + i, (int32_t)i, i + 1 < WORDS ? 0 : column};
    archive_offer(&archive, &grid, score, tolerance);
}

static int begin(void **state)
{
    (void)state;
    archive.unit = 25;
    archive_clear(&archive);
    return 0;
}

static void a_grid_competes_only_with_its_like(void **state)
{
    (void)state;
    offer(0, 0, 600, 0);
    offer(1, 0, 300, 0);
    offer(0, 1, 590, 5);
    assert_int_equal(archive.count, 2);
    assert_int_equal(archive.niches[0].score, 600);
    offer(0, 2, 596, 5);
    assert_int_equal(archive.niches[0].score, 596);
    assert_int_equal(archive.niches[0].best_score, 600);
    assert_int_equal(archive.niches[0].grid.items[WORDS - 1].column, 2);
    assert_int_equal(archive.idle, 3);
    offer(1, 1, 601, 0);
    assert_int_equal(archive.idle, 0);
}

static void work_passes_from_a_stale_grid_to_the_next_best(void **state)
{
    (void)state;
    offer(0, 0, 600, 0);
    offer(1, 0, 580, 0);
    offer(2, 0, 300, 0);
    assert_ptr_equal(archive_choose(&archive), &archive.niches[0]);
    archive_charge(&archive, &archive.niches[0], 100);
    assert_ptr_equal(archive_choose(&archive), &archive.niches[1]);
    archive_charge(&archive, &archive.niches[1], 100);
    assert_ptr_equal(archive_choose(&archive), &archive.niches[0]);
}

static void a_full_archive_drops_its_worst_for_a_better_grid(void **state)
{
    (void)state;
    for (uint32_t family = 0; family < MAX_NICHES; family++)
        offer(family, 0, 100 + family, 0);
    offer(MAX_NICHES, 0, 99, 50);
    assert_int_equal(archive.niches[0].score, 100);
    offer(MAX_NICHES, 0, 150, 0);
    assert_int_equal(archive.niches[0].score, 150);
    assert_int_equal(archive.count, MAX_NICHES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_grid_competes_only_with_its_like, begin),
        cmocka_unit_test_setup(work_passes_from_a_stale_grid_to_the_next_best, begin),
        cmocka_unit_test_setup(a_full_archive_drops_its_worst_for_a_better_grid, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
