/* A run as waveforms: a lane for each signal, and a column for each cycle. */
#include <inttypes.h>

#include "framework/svg_figure.h"
#include "puzzles/aig/simulator.h"
#include "puzzles/aig/type.h"

enum { LANE = 36, SWING = 11, SLOPE = 4, LEAST_CYCLE_WIDTH = 44, LETTERS = 15 };

static const char STYLE[] =
    ".gadgetry .wave{fill:none;stroke:#0072b2;stroke-width:2.5;stroke-linejoin:round}"
    ".gadgetry .wave.latch{stroke:#1c2430}"
    ".gadgetry .wave.alarm{stroke:#b84a00}"
    ".gadgetry .edge{stroke:#d3d9e2}"
    ".gadgetry .bad-cycle{fill:#ffe3cc}";

struct chart {
    struct figure *figure;
    const struct aig *aig;
    size_t cycles;
    int64_t width;  /* of a cycle */
    int64_t bottom; /* of the lanes so far */
    signal_array signals[AIG_ANDS];
    struct buffer bits[AIG_ANDS]; /* by list: for each cycle, those of its entries */
};

static uint64_t value_at(const struct chart *chart, enum aig_list list, struct aig_signal signal,
                         size_t cycle)
{
    return signal_value(signal,
                        buffer_string(&chart->bits[list]) + cycle * aig_count(chart->aig, list));
}

static void draw_lane(struct chart *chart, enum aig_list list, struct aig_signal signal)
{
    struct figure *figure = chart->figure;
    int64_t y = (chart->bottom += LANE) - LANE / 2;
    bool is_property =
        chart->aig->lists[list].items == aig_property(chart->aig) && signal.bits.items[0] == 0;
    struct text name = {signal.name.start, signal.name.start + text_quotable_length(signal.name)};
    figure_text(figure,
                (struct lettering){is_property ? "broken" : "", -10, y, LETTERS, ANCHOR_END}, name);
    for (size_t from = 0, to; from < chart->cycles; from = to) {
        uint64_t value = value_at(chart, list, signal, from);
        for (to = from + 1; to < chart->cycles && value_at(chart, list, signal, to) == value;)
            to++;
        int64_t x = (int64_t)from * chart->width, length = (int64_t)(to - from) * chart->width;
        figure_print(figure, "<path class=\"wave%s\" d=\"M%" PRId64 " ",
                     is_property           ? " alarm"
                     : list == AIG_LATCHES ? " latch"
                                           : "",
                     x);
        if (signal.bits.count == 1) {
            int level = value ? -SWING : SWING;
            figure_print(figure, "%" PRId64 "V%" PRId64 "h%" PRId64 "\"/>\n",
                         y + (from ? -level : level), y + level, length);
            continue;
        }
        length -= 2 * (int64_t)SLOPE;
        figure_print(figure, "%" PRId64 "l%d %dh%" PRId64 "l%d %d %d %dh%" PRId64 "z\"/>\n", y,
                     SLOPE, -SWING, length, SLOPE, SWING, -SLOPE, SWING, -length);
        figure_text(figure,
                    (struct lettering){"", x + SLOPE + length / 2, y, LETTERS, ANCHOR_MIDDLE},
                    text_of(scope_print(figure->scope, "%" PRIu64, value)));
    }
}

/* Returns whether the last cycle is bad. */
static bool record(struct chart *chart, const struct aig_run *run)
{
    const struct aig *aig = chart->aig;
    struct simulator simulator = simulator_make(chart->figure->scope, aig, run->initial);
    for (size_t cycle = 0; cycle < chart->cycles; cycle++) {
        simulator_step(&simulator, run->inputs.items[cycle]);
        for (enum aig_list list = 0; list < AIG_ANDS; list++)
            for (size_t i = 0; i < aig_count(aig, list); i++)
                buffer_add_string(
                    &chart->bits[list],
                    simulator_holds(&simulator, aig->lists[list].items[i].literal) ? "1" : "0");
    }
    return chart->cycles && simulator_is_bad(&simulator);
}

static void draw_cycles(const struct chart *chart, int64_t height, bool ends_bad)
{
    struct figure *figure = chart->figure;
    int64_t columns = (int64_t)MAX(chart->cycles, 1);
    figure_cover(figure, (struct rectangle){0, 0, columns * chart->width, height});
    if (ends_bad)
        figure_rectangle(figure, "bad-cycle",
                         (struct rectangle){(columns - 1) * chart->width, 0, chart->width, height},
                         0);
    figure_text(figure, (struct lettering){"quiet", -10, -12, 13, ANCHOR_END}, text_of("cycle"));
    for (int64_t cycle = 0; cycle <= columns; cycle++) {
        figure_print(figure, "<path class=\"edge\" d=\"M%" PRId64 " 0v%" PRId64 "\"/>\n",
                     cycle * chart->width, height);
        if (cycle < columns)
            figure_text(figure,
                        (struct lettering){"quiet", cycle * chart->width + chart->width / 2, -12,
                                           13, ANCHOR_MIDDLE},
                        text_of_number((char[NUMBER_SIZE]){0}, cycle));
    }
}

/* With no run there are only the names. */
void draw_aig(const struct request *request, struct figure *figure)
{
    struct scope *scope = request->scope;
    const struct aig *aig = request->puzzle;
    const struct aig_run *run =
        request->attachment ? AIG_SOLUTION.read(request, !figure->is_position, &figure->fault)
                            : NULL;
    struct chart chart = {figure, aig, run ? run->inputs.count : 0, LEAST_CYCLE_WIDTH};
    size_t lanes = 0, entries = 0;
    for (enum aig_list list = 0; list < AIG_ANDS; list++)
        entries += aig_count(aig, list);
    figure_check_size(figure, source_locate(request->reading->source, request->reading->start),
                      (double)(entries + 2) * (double)(chart.cycles + 1));
    for (enum aig_list list = 0; list < AIG_ANDS; list++) {
        chart.bits[list].scope = scope;
        chart.signals[list] = aig_signals(scope, aig, list);
        lanes += chart.signals[list].count;
        for (size_t i = 0; i < chart.signals[list].count; i++)
            chart.width =
                MAX(chart.width,
                    columns_width((int64_t)chart.signals[list].items[i].bits.count * 3 / 10 + 3,
                                  LETTERS));
    }
    figure->style = STYLE;
    draw_cycles(&chart, (int64_t)lanes * LANE, chart.cycles && record(&chart, run));
    for (enum aig_list list = 0; list < AIG_ANDS; list++)
        for (size_t i = 0; i < chart.signals[list].count; i++)
            draw_lane(&chart, list, chart.signals[list].items[i]);
    if (!run && !figure->in_play)
        figure_paragraph(figure, "quiet",
                         text_of("Find a run in which the marked signal becomes 1."));
}
