/* The baseline for roomy Rush Hour boards: prints the fewest moves of the file's first board, found
 * by the plain breadth-first search alone. */
#include <stdio.h>

#include "api/input/input.h"
#include "puzzles/rush/solver/bfs/bfs.h"
#include "puzzles/rush/type.h"

static void search(struct scope *scope, void *path)
{
    struct options options = {.quiet = true, .type = RUSH_TYPE.description.name};
    struct loaded_input input;
    const struct puzzle_type *type;
    input_load(scope, &options, &(struct input){path, path}, &input);
    struct car_ranges ranges = car_ranges_make(
        scope, input_parse(&input, 0, &(struct reading){scope, &options}, &type), NO_ID);
    struct bfs *bfs = bfs_new(scope, &ranges, METRIC_MOVES, true, BFS_PLAIN);
    if (bfs_run(bfs, UINT64_MAX, UNLIMITED_WORK) == ANSWER_YES)
        printf("%zu\n", bfs_path(scope, bfs, bfs->solved).count);
    else
        puts("unsolvable");
}

int main(int count, char **arguments)
{
    struct budget budget = {.memory = default_memory_limit()};
    struct task task;
    task_begin(&task, &budget);
    struct scope scope = {.task = &task};
    bool finished = count == 2 && scope_try(&scope, search, arguments[1]);
    if (!finished)
        fprintf(stderr, "%s\n", count == 2 ? task.failure.message : "Usage: plain_search FILE");
    scope_clear(&scope);
    return finished ? 0 : 2;
}
