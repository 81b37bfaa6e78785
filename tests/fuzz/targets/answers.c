/* Targets for what is said about a puzzle: solutions, moves, and their translations. */
#include "../targets.h"

enum { MOST_LINES = 12 };

/* Faults in the puzzle itself are for other targets to find. */
static void with_puzzle(struct bytes input,
                        void (*use)(struct bytes puzzle, struct bytes answer, const char *options))
{
    const char *options = input.size % 2 ? "json" : "";
    struct bytes puzzle = take_part(&input);
    if (status_of("convert", "", puzzle, NULL) == GADGETRY_OK)
        use(puzzle, input, options);
}

static void read_solution(struct bytes puzzle, struct bytes answer, const char *options)
{
    status_of("verify", options, puzzle, &answer);
    status_of("render", options, puzzle, &answer);
    if (answer.size % 3 || !bytes_contain(puzzle, "crozzle"))
        status_of("hint", options, puzzle, &answer);
    else
        status_of("solve", "from=second", puzzle, &answer);
}

void fuzz_solution(struct bytes input)
{
    with_puzzle(input, read_solution);
}

static void check_saving(struct trial *game)
{
    if (!trial_play(game, "save"))
        return;
    struct trial resumed = trial_of("play", "json", bytes_of(game->output), NULL);
    if (resumed.status == GADGETRY_ERROR)
        fputs(resumed.messages, stderr);
    require(resumed.status != GADGETRY_ERROR, "play resumes from what it saves", game->output);
    trial_free(&resumed);
}

void fuzz_play(struct bytes input)
{
    static const char *const options[] = {"", "json", "json picture"};
    struct trial game = trial_new("play", options[input.size % (sizeof options / sizeof *options)]);
    struct bytes puzzle = take_part(&input);
    if (bytes_contain(puzzle, "history"))
        trial_set(&game, bytes_of("as=both"));
    trial_add(&game, "puzzle", puzzle);
    if (trial_run(&game)) {
        for (int i = 0; i < MOST_LINES && input.size; i++) {
            char *line = string_of(take_until(&input, "\n"));
            trial_play(&game, line);
            free(line);
        }
        check_saving(&game);
    }
    trial_free(&game);
}

static void translate(struct bytes reduced, struct bytes answer, const char *options)
{
    status_of("lift", options, reduced, &answer);
    struct trial embedded = trial_of("embed", options, reduced, answer.size ? &answer : NULL);
    if (embedded.status == GADGETRY_OK && embedded.result_count == 1) {
        struct bytes solution = bytes_of(embedded.output);
        gadgetry_status status = status_of("verify", "", reduced, &solution);
        require(status == GADGETRY_OK || status == GADGETRY_UNKNOWN,
                "verify accepts what embed prints", embedded.output);
    }
    trial_free(&embedded);
    status_of(answer.size % 3 ? "play" : "render", options, reduced, NULL);
}

void fuzz_origin(struct bytes input)
{
    with_puzzle(input, translate);
}
