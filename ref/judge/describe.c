/* A verdict in words. */
#include <plumbline/fpu.h>
#include <plumbline/judge.h>

#include "base/strings.h"
#include "judge/diagnosis/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *plumb_outcome_name(enum plumb_outcome outcome)
{
    return outcome == PLUMB_PASS ? "pass" : outcome == PLUMB_MISMATCH ? "mismatch" : "inconclusive";
}

static const char *const channel_names[] = {"red", "green", "blue", "alpha"};

#define say(text, ...) append_text(text, PLUMB_VERDICT_TEXT_SIZE, __VA_ARGS__)

/* As a stored code, where the format has codes and the value is one. */
static double shown(const struct plumb_verdict *verdict, float value)
{
    return verdict->codes > 0 ? round((double)value * verdict->codes) : value;
}

static void say_summary(const struct plumb_verdict *verdict, char *text)
{
    uint32_t pixels = (uint32_t)verdict->width * (uint32_t)verdict->height;
    say(text, "%s: ", plumb_outcome_name(verdict->outcome));
    if (verdict->outcome == PLUMB_INCONCLUSIVE)
        say(text, "no pixel of '%s' %s", verdict->surface,
            verdict->exact ? "differs from" : "is outside");
    else if (verdict->outcome == PLUMB_PASS)
        say(text, "all %" PRIu32 " pixels of '%s' %s", pixels, verdict->surface,
            verdict->exact ? "equal" : "are inside");
    else
        say(text, "%" PRIu32 " of %" PRIu32 " pixels of '%s' %s", verdict->outside, pixels,
            verdict->surface, verdict->exact ? "differ from" : "are outside");
    say(text, " the %s %s%s\n", verdict->profile, verdict->exact ? "picture" : "bounds",
        verdict->outcome != PLUMB_INCONCLUSIVE ? ""
        : verdict->blank                       ? ", but the picture is blank"
        : verdict->exact                       ? ", but too little of it could be compared"
                                               : ", but they decide too little");
}

static void say_mismatch(const struct plumb_verdict *verdict, char *text)
{
    plumb_say_causes(verdict, text);
    struct plumb_rect region = verdict->region;
    say(text, "  region     x %d..%d, y %d..%d\n", region.x, region.x + region.width - 1, region.y,
        region.y + region.height - 1);
    for (int i = 0; i < verdict->stray_count; i++) {
        const struct plumb_stray *stray = &verdict->strays[i];
        bool single = plumb_format_info(verdict->format)->channels == 1;
        say(text, "  %-10s (%d, %d) %s is %.9g, ", i ? "" : "worst", stray->x, stray->y,
            single ? "value" : channel_names[stray->channel], shown(verdict, stray->value));
        if (stray->low < stray->high)
            say(text, "outside %.9g..%.9g\n", shown(verdict, stray->low),
                shown(verdict, stray->high));
        else
            say(text, "not %.9g\n", shown(verdict, stray->low));
    }
}

static void say_share(char *text, int decimals, double share, const char *whole, double most)
{
    say(text, "%.*f%% of %s", decimals, 100 * share, whole);
    if (share > most)
        say(text, " (a pass allows %g%%)", 100 * most);
}

static void say_doubt(const struct plumb_verdict *verdict, char *text)
{
    if (verdict->blank)
        say(text, "  blank      the picture shows nothing: it is all one value, or NaN. Check the "
                  "camera and the inputs, or write `blank: true` in the scene\n");
    if (!verdict->exact || verdict->undecided || verdict->undecided_change > 0) {
        say(text, "  undecided  %" PRIu32 " pixels: ", verdict->undecided);
        say_share(text, 2, verdict->undecided_frame, "the frame", PLUMB_MOST_OF_FRAME);
        say(text, ", ");
        say_share(text, 1, verdict->undecided_outline, "the outline", PLUMB_MOST_OF_OUTLINE);
        if (verdict->undecided_change > 0) {
            say(text, ", ");
            say_share(text, 1, verdict->undecided_change, "what the pass changed",
                      PLUMB_MOST_OF_CHANGE);
        }
        say(text, "\n");
    }
    if (verdict->vouched)
        say(text,
            "  vouched    %" PRIu32 " more have wide bounds, but legal runs drew what the capture "
            "has there\n",
            verdict->vouched);
    struct plumb_rect patch = verdict->patch;
    if (patch.width && verdict->outcome == PLUMB_INCONCLUSIVE)
        say(text,
            "  patch      at x %d..%d, y %d..%d the capture is visibly not the picture, and the "
            "bounds admit both\n",
            patch.x, patch.x + patch.width - 1, patch.y, patch.y + patch.height - 1);
}

static void say_reasons(const struct plumb_verdict *verdict, char *text)
{
    for (const struct plumb_reason *reason = verdict->reasons;
         reason < verdict->reasons + verdict->reason_count; reason++) {
        char what[PLUMB_REASON_TEXT_SIZE];
        plumb_reason_describe(reason, what);
        say(text, "  reason     ");
        if (reason->line)
            say(text, "%s:%d: ", reason->file, reason->line);
        else if (*reason->pass)
            say(text, "in '%s': ", reason->pass);
        say(text, "%s", what);
        if (reason->pixels)
            say(text, " (%" PRIu32 " pixels)", reason->pixels);
        say(text, "\n  cure       %s\n", plumb_hazard_info(reason->kind)->cure);
    }
}

static void say_left_out(const struct plumb_verdict *verdict, char *text)
{
    char names[64] = "";
    for (int i = 0; i < 4; i++)
        if (verdict->unwritten_channels >> i & 1)
            list_item(names, sizeof names, channel_names[i]);
    if (*names)
        say(text, "  left out   %s: the shader never writes there\n", names);
    if (verdict->left_out > 0)
        say(text, "  left out   %.2f%% of the frame, which the accepted lines leave undecided\n",
            100 * verdict->left_out);
}

static const char *misuse_of(const char *operation)
{
    static const char *const misuses[][2] = {
        {"pow", "pow of a negative number, or of 0 to a power of 0 or less,"},
        {"rsqrt", "normalize or inversesqrt of 0"},
        {"sqrt", "sqrt of a negative number"},
        {"div", "division by 0"},
        {"log2", "log of 0 or less"},
        {"atan2", "atan(0, 0)"},
        {"derivative",
         "a derivative or a mipmapped tap, in a branch or after a discard that splits a 2x2 quad,"},
        {"unwritten", "a value that was never written"},
        {"load", "a read outside a buffer or a storage image"},
        {"store", "a write outside a buffer or a shared array"},
        {"race", "a race between invocations, which no barrier orders,"},
        {"atomic", "an atomic whose result depends on the order of invocations"},
        {"barrier", "a barrier that only some of a workgroup reaches"},
    };
    for (size_t i = 0; i < sizeof misuses / sizeof *misuses; i++)
        if (strcmp(operation, misuses[i][0]) == 0)
            return misuses[i][1];
    return operation;
}

void plumb_undefined_describe(const struct plumb_undefined_place *place,
                              char text[PLUMB_REASON_TEXT_SIZE])
{
    snprintf(text, PLUMB_REASON_TEXT_SIZE,
             strcmp(place->operation, "negative_base") == 0
                 ? "the base of pow may be negative; drivers multiply this power out, but no "
                   "specification says so"
             : strcmp(place->operation, "smoothstep") == 0
                 ? "smoothstep may have equal or reversed edges, which GLSL leaves undefined"
                 : "%s may occur, and a GPU can return anything for it",
             misuse_of(place->operation));
}

void plumb_verdict_describe(const struct plumb_verdict *verdict, char text[PLUMB_VERDICT_TEXT_SIZE])
{
    PLUMB_DEFAULT_FPU;
    text[0] = '\0';
    if (*verdict->unmodelled) {
        say(text, "inconclusive: '%s' rests on a command that is not modelled\n", verdict->surface);
        say(text, "  reason     %s\n", verdict->unmodelled);
        if (verdict->outside)
            say(text,
                "  outside    %" PRIu32 " pixels, if that command drew just as it was recorded\n",
                verdict->outside);
        return;
    }
    say_summary(verdict, text);
    if (verdict->outcome == PLUMB_MISMATCH)
        say_mismatch(verdict, text);
    say_reasons(verdict, text);
    if (verdict->different)
        say(text, "  different  %" PRIu32 " pixels are not the picture's, by at most %.9g%s\n",
            verdict->different, shown(verdict, verdict->largest_difference),
            verdict->codes > 0 ? " in stored codes" : "");
    say_doubt(verdict, text);
    say_left_out(verdict, text);
    if (verdict->coarse_capture)
        say(text, "  precision  the capture is %s and the pass %s; an EXR or DDS would show more\n",
            plumb_format_info(verdict->capture_format)->name,
            plumb_format_info(verdict->format)->name);
    for (int i = 0; i < verdict->undefined_count; i++) {
        const struct plumb_undefined_place *place = &verdict->undefined[i];
        say(text, "  undefined  ");
        if (place->line)
            say(text, "%s:%d: ", place->file, place->line);
        char what[PLUMB_REASON_TEXT_SIZE];
        plumb_undefined_describe(place, what);
        say(text, "%s\n", what);
    }
}
