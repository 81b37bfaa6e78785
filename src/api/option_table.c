#include "api/option_table.h"

#include <assert.h>
#include <string.h>

#include "api/registry.h"
#include "base/runtime/threads.h"

/* clang-format off */
const struct command_entry COMMANDS[COMMAND_TOTAL] = {
    [COMMAND_SOLVE] = {{"solve", "FILE...",
        "Answer every puzzle in the files",
        .example = "--unique hexagon.txt"}, 1, SIZE_MAX},
    [COMMAND_VERIFY] = {{"verify", "PUZZLE SOLUTION...",
        "Check solutions, and name the first rule that each breaks",
        .example = "words.txt words-grid.txt"}, 2, SIZE_MAX},
    [COMMAND_COUNT] = {{"count", "FILE...",
        "Count solutions exactly",
        .example = "square.txt"}, 1, SIZE_MAX},
    [COMMAND_HINT] = {{"hint", "PUZZLE [PARTIAL]",
        "Give the next step, with the reason",
        .example = "traffic.txt"}, 1, 2},
    [COMMAND_ANALYZE] = {{"analyze", "FILE...",
        "Report what a setter wants to know",
        .example = "square.txt traffic.txt"}, 1, SIZE_MAX},
    [COMMAND_GENERATE] = {{"generate", "TYPE [DICTIONARY]",
        "Make new puzzles, games or formulas",
        .example = "rush-hour --moves 15 --seed 7"}, 1, 2},
    [COMMAND_PLAY] = {{"play", "FILE",
        "Play a puzzle or a game in the terminal",
        .example = "card-game.txt"}, 1, 1},
    [COMMAND_REDUCE] = {{"reduce", "FILE...",
        "Translate problems into the type named by --to",
        .example = "quantified.txt --to rush-hour -o board.txt"}, 1, SIZE_MAX},
    [COMMAND_EMBED] = {{"embed", "REDUCED [SOLUTION]",
        "Turn a solution of the source into one of the reduced problem",
        .example = "board.txt -o moves.txt"}, 1, 2},
    [COMMAND_LIFT] = {{"lift", "REDUCED SOLUTION",
        "Turn a solution of the reduced problem into one of the source",
        .example = "board.txt moves.txt"}, 2, 2},
    [COMMAND_RENDER] = {{"render", "PUZZLE [SOLUTION]",
        "Draw one puzzle, or pages of many, as SVG, PDF or PNG",
        .example = "--solved hexagon.txt -o hexagon.svg"}, 1, 2},
    [COMMAND_CONVERT] = {{"convert", "FILE...",
        "Rewrite puzzles in another file format",
        .example = "traffic.txt --format fogleman"}, 1, SIZE_MAX},
    [COMMAND_CENSUS] = {{"census", "",
        "List every interesting Rush Hour puzzle of the --size",
        .example = "--size 4 --shard 0/1 -o part-0"}, 0, 0},
    [COMMAND_MERGE] = {{"merge", "FILE...",
        "Check and join the outputs of a job's shards",
        .example = "part-* -o four.txt"}, 1, SIZE_MAX},
    [COMMAND_COMPARE] = {{"compare", "SOURCES TARGETS",
        "Check that a mapping of your own keeps each problem's answer",
        .example = "quantified.txt card-game.txt"}, 2, 2},
};
/* clang-format on */

enum { SHARDED = EVERY_COMMAND & ~(IN(PLAY) | IN(RENDER) | IN(MERGE) | IN(COMPARE)) };

enum {
    SEARCHING = IN(SOLVE) | IN(VERIFY) | IN(COUNT) | IN(HINT) | IN(ANALYZE) | IN(EMBED) | IN(LIFT)
};

#define AT(member) .offset = offsetof(struct options, member)

/* clang-format off */
static const struct option_entry OPTIONS[] = {
    {{"unique", "", "Also decide whether the solution is the only one"},
     IN(SOLVE), OPTION_FLAG, AT(unique)},
    {{"all", "", "Print every solution"}, IN(SOLVE), OPTION_FLAG, AT(all)},
    {{"strategy", "", "A game: all of the winner's play, which render draws as a tree"},
     IN(SOLVE) | IN(EMBED) | IN(LIFT) | IN(RENDER), OPTION_FLAG, AT(strategy),
     .excludes = "schematic scene"},
    {{"proof", "PREFIX", "Write a proof of unsolvable, unique or optimal, as PREFIX.cnf and .drat"},
     IN(SOLVE), OPTION_STRING, AT(proof), .excludes = "all via from max-size"},
    {{"competition", "", "A formula: print s and v lines, and exit with 10 or 20"},
     IN(SOLVE), OPTION_FLAG, AT(competition), .excludes = "json all unique strategy via"},
    {{"stats", "", "Add the time, memory, method and counts of each search"},
     SEARCHING, OPTION_FLAG, AT(stats)},
    {.commands = IN(SOLVE), .kind = OPTIONS_OF_TYPES},
    {{"any", "", "Rush Hour: any solution, not the shortest"},
     IN(SOLVE) | IN(HINT) | IN(RENDER) | IN(PLAY), OPTION_FLAG, AT(any)},
    {{"from", "FILE", "Keep the words of this partial Crozzle grid, or this crossword's clues"},
     IN(SOLVE) | IN(GENERATE), OPTION_STRING, AT(from)},
    {{"walkthrough", "", "Give every step, in order, to the end"},
     IN(HINT), OPTION_FLAG, AT(walkthrough)},
    {{"limit", "N", "Stop counting at N"}, IN(COUNT), OPTION_NUMBER, AT(limit), 1, INT64_MAX},
    {{"count", "N", "How many to make (default: 1)"},
     IN(GENERATE), OPTION_NUMBER, AT(count), 1, INT32_MAX},
    {{"answer", "WHICH", "yes (default), no (unsolvable, or won by player 2), or any", "yes no any"},
     IN(GENERATE), OPTION_STRING, AT(answer)},
    {{"solutions", "FILE", "Write the answers there, as JSON"},
     IN(GENERATE), OPTION_STRING, AT(solutions), .is_neutral = true},
    {{"distinct", "", "Make no puzzle twice"}, IN(GENERATE), OPTION_FLAG, AT(distinct)},
    {{"exclude", "FILE", "Nor any that this file has; give it again for more files"},
     IN(GENERATE), OPTION_STRINGS, AT(exclude)},
    {{"difficulty", "LEVEL", "easy, medium (default) or hard", "easy medium hard"},
     IN(GENERATE), OPTION_STRING, AT(difficulty)},
    {{"deck", "", "Make the --count puzzles rise from easy to hard, with no two alike"},
     IN(GENERATE), OPTION_FLAG, AT(deck), .needs = "count", .excludes = "answer moves tile shard"},
    {{"theme", "FILE", "Regex crossword: put the words of this list into the clues"},
     IN(GENERATE), OPTION_STRING, AT(theme), .excludes = "theme-words"},
    {{"theme-words", "WORDS", "The same, with the words themselves"},
     IN(GENERATE), OPTION_STRING, AT(theme_words)},
    {.commands = IN(GENERATE), .kind = OPTIONS_OF_TYPES},
    {{"checkpoint", "FILE", "Keep the work so far there (default: the output's name.checkpoint)"},
     IN(CENSUS), OPTION_STRING, AT(checkpoint), .is_neutral = true},
    {{"shard", "I/N", "Do only part I of N, counting from 0; merge joins the parts"},
     SHARDED, OPTION_SHARD, AT(shard), .is_neutral = true},
    {{"as", "SIDE", "Your side: 1, 2, its name, both or neither (default: who is to move)",
      "1 2 both neither"},
     IN(PLAY), OPTION_STRING, AT(as)},
    {{"picture", "", "With --json: add each position as SVG"}, IN(PLAY), OPTION_FLAG, AT(picture),
     .needs = "json"},
    {{"brief", "", "With --json: leave out the list of all moves so far"},
     IN(PLAY), OPTION_FLAG, AT(brief), .needs = "json"},
    {{"solved", "", "Find the solutions, and draw them too"}, IN(RENDER), OPTION_FLAG, AT(solved)},
    {{"schematic", "", "A compiled Rush Hour board: draw its gates and wires"},
     IN(RENDER), OPTION_FLAG, AT(schematic), .excludes = "sheet scene"},
    {{"paper", "SIZE", "Lay the puzzles out on pages of a4 (default) or letter", "a4 letter"},
     IN(RENDER), OPTION_STRING, AT(paper), .excludes = "json"},
    {{"title", "TEXT", "The heading of the pages, or of the one picture"},
     IN(RENDER), OPTION_STRING, AT(title)},
    {.commands = IN(RENDER), .kind = OPTIONS_OF_TYPES},
    {{"to", "TYPE", "The type to reduce to, by the shortest chain"},
     IN(REDUCE), OPTION_STRING, AT(to)},
    {{"via", "TYPE", "Reduce to this type first, and read the answer back"},
     IN(SOLVE) | IN(PLAY), OPTION_STRING, AT(via)},
    {{"uniform", "", "To regex-game: one clue for each player"},
     IN(REDUCE) | IN(SOLVE) | IN(PLAY), OPTION_FLAG, AT(uniform),
     .excludes = "two-symbols one-regex"},
    {{"two-symbols", "", "To regex-game: one clue for each player, over 0 and 1 alone"},
     IN(REDUCE) | IN(SOLVE) | IN(PLAY), OPTION_FLAG, AT(two_symbols)},
    {{"one-regex", "", "To regex-game or regex-crossword: the same clue for every line"},
     IN(REDUCE) | IN(SOLVE) | IN(PLAY), OPTION_FLAG, AT(one_regex)},
    {{"circuit", "", "To rush-hour: build the formula gate by gate"},
     IN(REDUCE) | IN(SOLVE) | IN(PLAY), OPTION_FLAG, AT(circuit)},
    {{"compact", "", "To rush-hour, or a new tile: use walls, and far fewer cars"},
     IN(REDUCE) | IN(SOLVE) | IN(PLAY) | IN(GENERATE), OPTION_FLAG, AT(compact),
     .is_common_in = IN(REDUCE) | IN(SOLVE) | IN(PLAY)},
    {{"plain", "", "To cnf or qbf: the direct encoding, with nothing deduced"},
     IN(REDUCE) | IN(SOLVE), OPTION_FLAG, AT(plain)},
    {{"explain", "", "Say what each part stands for, and why it works"},
     IN(REDUCE), OPTION_FLAG, AT(explain)},
    {{"no-origin", "", "Leave out what embed and lift need"},
     IN(REDUCE), OPTION_FLAG, AT(no_origin)},
    {{"list", "", "Show the table of reductions"}, IN(REDUCE), OPTION_FLAG, AT(list)},
    {{"format", "FORMAT", "The format to write: one that the type has, or to render svg, pdf or png"},
     IN(CONVERT) | IN(REDUCE) | IN(GENERATE) | IN(RENDER), OPTION_STRING, AT(format)},

    {{"json", "", "Print one JSON object a line"}, EVERY_COMMAND, OPTION_FLAG, AT(json)},
    {{"output", "FILE", "Write the results there, replacing the file once they are whole"},
     EVERY_COMMAND, OPTION_STRING, AT(output), .is_neutral = true},
    {{"time", "SECONDS", "Stop work on a puzzle, or a census, after this long"},
     EVERY_COMMAND, OPTION_SECONDS, AT(time), .is_neutral = true},
    {{"memory", "MB", "Stop at this much memory (default: 3/4 of the machine's)"},
     EVERY_COMMAND, OPTION_NUMBER, AT(memory), 1, (uint64_t)1 << 40, .is_neutral = true},
    {{"threads", "N", "Use this many threads (default: all cores)"},
     EVERY_COMMAND, OPTION_NUMBER, AT(threads), 1, MAX_THREADS, .is_neutral = true},
    {{"seed", "N", "Seed for random choices (default: 0)"},
     EVERY_COMMAND, OPTION_NUMBER, AT(seed), 0, UINT64_MAX - 1,
     .idle_in = ~(IN(SOLVE) | IN(HINT) | IN(PLAY) | IN(RENDER) | IN(GENERATE) | IN(COMPARE))},
    {{"size", "HxW", "Height and width, for a new puzzle or one that leaves them open"},
     EVERY_COMMAND, OPTION_SIZE, AT(size)},
    {{"type", "TYPE", "Read the files as this type of puzzle"},
     EVERY_COMMAND, OPTION_STRING, AT(type), .idle_in = ~(unsigned)READING_COMMANDS},
    {{"index", "N", "Take only puzzle N of each file, counting from 0"},
     EVERY_COMMAND, OPTION_NUMBER, AT(index), 0, INT32_MAX, .idle_in = ~(unsigned)READING_COMMANDS},
    {.commands = EVERY_COMMAND, .kind = OPTIONS_OF_TYPES},
    {{"color", "WHEN", "always, never or auto (default: on a terminal, unless NO_COLOR is set)",
      "always never auto"},
     EVERY_COMMAND, OPTION_STRING, AT(color)},
    {{"quiet", "", "No progress and no warnings"},
     EVERY_COMMAND, OPTION_FLAG, AT(quiet), .is_neutral = true},
};
/* clang-format on */

static bool is_for_all(const struct option_entry *option)
{
    return option->commands == EVERY_COMMAND;
}

const struct option_entry **options_list(const struct option_entry *list[MAX_OPTIONS])
{
    size_t count = 0;
    for (const struct option_entry *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        if (row->kind != OPTIONS_OF_TYPES)
            list[count++] = row;
        for (size_t i = 0; row->kind == OPTIONS_OF_TYPES && PUZZLE_TYPES[i]; i++)
            for (const struct option_entry *own = PUZZLE_TYPES[i]->own_options;
                 own && own->commands; own++)
                if ((own->commands & row->commands) && is_for_all(own) == is_for_all(row))
                    list[count++] = own;
    }
    assert(count < MAX_OPTIONS);
    list[count] = NULL;
    return list;
}

const struct option_entry *option_owner(const struct option_entry *option)
{
    for (size_t i = 0; PUZZLE_TYPES[i]; i++)
        for (const struct option_entry *own = PUZZLE_TYPES[i]->own_options; own && own->commands;
             own++)
            if (own == option)
                return PUZZLE_TYPES[i]->own_options;
    return NULL;
}

enum command command_named(const char *name)
{
    enum command command = 0;
    while (command < COMMAND_TOTAL && strcmp(COMMANDS[command].description.name, name) != 0)
        command++;
    return command;
}

const gadgetry_description *gadgetry_describe_command(size_t index)
{
    return index < COMMAND_TOTAL ? &COMMANDS[index].description : NULL;
}

const gadgetry_description *gadgetry_describe_option(const char *command, size_t index)
{
    unsigned wanted = command ? 1U << command_named(command) : EVERY_COMMAND;
    FOR_EACH_OPTION (option)
        if ((option->commands & wanted) && is_for_all(option) == !command && index-- == 0)
            return &option->description;
    return NULL;
}
