/* Verdicts. A capture passes if each of its pixels is inside the bounds, and the bounds decide
 * enough for that to mean something. docs/bounds.md has the method.
 *
 * There are three ways in, each built on the next: plumb_check takes a scene file and a pixel
 * buffer, a plumb_judge takes a plan and images, and plumb_weigh takes ready bounds. */
#ifndef PLUMBLINE_JUDGE_H
#define PLUMBLINE_JUDGE_H

#include <plumbline/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The values are the command's exit statuses. */
enum plumb_outcome { PLUMB_PASS = 0, PLUMB_MISMATCH = 1, PLUMB_INCONCLUSIVE = 3 };

/* "pass", "mismatch" or "inconclusive". */
const char *plumb_outcome_name(enum plumb_outcome outcome);

/* What a mismatch looks like, whatever its cause. */
enum plumb_symptom {
    PLUMB_SEEN_DIFFERENT,
    PLUMB_SEEN_BLANK,
    PLUMB_SEEN_MISSING,
    PLUMB_SEEN_NAN,
    PLUMB_SEEN_OFF_BY_ONE,
    PLUMB_SEEN_ALPHA,
    PLUMB_SEEN_BORDER,
    PLUMB_SEEN_LESS_DRAWN,
    PLUMB_SEEN_MORE_DRAWN,
    PLUMB_SEEN_CHANNEL,
    PLUMB_SEEN_DARKER,
    PLUMB_SEEN_BRIGHTER,
    PLUMB_SYMPTOM_COUNT
};

/* A word for machines, such as "off-by-one". */
const char *plumb_symptom_name(enum plumb_symptom symptom);

struct plumb_seen {
    enum plumb_symptom symptom;
    char text[96]; /* for a person; empty unless it is a mismatch */
};

/* The causes of a mismatch. */
enum plumb_suspect {
    PLUMB_UNEXPLAINED,
    PLUMB_FLIPPED,
    PLUMB_SHIFTED,
    PLUMB_HALF_TEXEL,
    PLUMB_SRGB_CURVE,
    PLUMB_PREMULTIPLIED,
    PLUMB_CHANNELS_SWAPPED,
    PLUMB_ALPHA_ONLY,
    PLUMB_REVERSED_DEPTH,
    PLUMB_WRAP_MODE,
    PLUMB_FILTER_MODE,
    PLUMB_HALF_PRECISION,
    PLUMB_OTHER_WIDTH,
    PLUMB_FACE_CULLING,
    PLUMB_BLENDING,
    PLUMB_STENCIL_TEST,
    PLUMB_SUBPIXEL_BITS,
    PLUMB_DEPTH_TEST,
    PLUMB_MULTISAMPLING,
    PLUMB_MIP_LEVEL,
    PLUMB_UNIFORM,
    PLUMB_PARAMETER,
    PLUMB_LINE,
    PLUMB_SUSPECT_COUNT
};

/* A word for machines, such as "half-texel". */
const char *plumb_suspect_name(enum plumb_suspect suspect);

struct plumb_diagnosis {
    enum plumb_suspect suspect;
    uint32_t remaining; /* pixels that are still outside once the cause is allowed for */
    char text[448];     /* for a person; empty if unexplained */
    /* Where it lies, or empty. `name` is that of an input, a uniform or a parameter. */
    char pass[PLUMB_NAME_SIZE], name[PLUMB_NAME_SIZE], file[256];
    int line;
};

enum { PLUMB_MAX_OTHER_CAUSES = 3 };

/* A pixel that is outside, in the channel where it is farthest out. Values are what a shader would
 * read: multiply by the verdict's `codes` for stored codes. */
struct plumb_stray {
    int x, y, channel;
    float value, low, high, expected;
    float excess; /* how far outside; infinite for a NaN */
};

/* A place where correct GPUs part ways, or where the bounds take them to. */
struct plumb_reason {
    enum plumb_hazard_kind kind;
    char file[256]; /* a shader's, or the scene's for a pass as a whole; or empty */
    int line;       /* 0 if unknown */
    char name[PLUMB_NAME_SIZE], pass[PLUMB_NAME_SIZE]; /* of the function or variable; or empty */
    uint32_t pixels; /* in which two legal runs visibly differ by it */
};

struct plumb_hazard_info {
    const char *name; /* for machines: "half-overflow" */
    const char *title, *source, *cure;
};

const struct plumb_hazard_info *plumb_hazard_info(enum plumb_hazard_kind kind);

/* What happens there, in one clause: "'sum' is read before it is written". */
enum { PLUMB_REASON_TEXT_SIZE = 256 };
void plumb_reason_describe(const struct plumb_reason *reason, char text[PLUMB_REASON_TEXT_SIZE]);

enum { PLUMB_MAX_STRAYS = 8, PLUMB_MAX_REASONS = 3 };

/* The most that a pass leaves undecided, and the smallest patch that it does not excuse. */
#define PLUMB_MOST_OF_FRAME 0.02
#define PLUMB_MOST_OF_OUTLINE 0.1
#define PLUMB_MOST_OF_CHANGE 0.1
enum { PLUMB_PATCH_PIXELS = 16 };

/* Plain data that points at nothing. */
struct plumb_verdict {
    enum plumb_outcome outcome;
    bool exact; /* compared with the picture, and not with the bounds */
    char surface[2 * PLUMB_NAME_SIZE], profile[PLUMB_NAME_SIZE];
    int width, height;
    enum plumb_format format, capture_format;
    bool coarse_capture; /* its format holds less than the surface's, and was allowed for */
    float codes;         /* the code of 1.0 in the format compared in; 0 if that holds floats */

    uint32_t outside;         /* pixels */
    struct plumb_rect region; /* around them */
    int stray_count;
    struct plumb_stray strays[PLUMB_MAX_STRAYS]; /* the worst first */

    uint32_t different; /* pixels that are not the picture's, inside the bounds or not */
    float largest_difference;

    /* A pixel is undecided if its bounds hold values that visibly differ, on its own scale. */
    uint32_t undecided;
    uint32_t vouched;  /* further such pixels, where legal runs drew what the capture has */
    uint32_t disputed; /* if legal runs differ too much for that: in at least so many pixels */
    double undecided_frame, undecided_outline; /* their shares of the pixels and of the contrast */
    double undecided_change; /* the share of what the pass changed in its input that is unchecked */
    /* Where the capture is inside the bounds but visibly not the picture, on PLUMB_PATCH_PIXELS
     * pixels that touch. Its width is 0 if there is no such place. */
    struct plumb_rect patch;
    bool blank; /* the picture is, and the frame does not say that this is meant */

    /* What those shares do not count: the share of the frame that the scene's accepted lines leave
     * undecided, and a bit for each channel that the shader never writes. */
    double left_out;
    unsigned unwritten_channels;
    int reason_count; /* why it is inconclusive; looked for when a diagnosis would be */
    struct plumb_reason reasons[PLUMB_MAX_REASONS];

    int undefined_count; /* operations whose result a GPU need not define */
    struct plumb_undefined_place {
        char operation[16], file[256];
        int line; /* 0 if unknown */
    } undefined[PLUMB_MAX_UNDEFINED];

    struct plumb_seen seen;
    struct plumb_diagnosis diagnosis; /* never changes the outcome */
    int other_count;                  /* causes that would draw the same picture */
    struct plumb_diagnosis others[PLUMB_MAX_OTHER_CAUSES];
    int fitting_count; /* of all that were found to; with too many, none is named */
    /* Empty, or the first pass that is not modelled, and why. The verdict is then inconclusive. */
    char unmodelled[512];
};

/* The verdict for a person. Its first line is a summary, and each line ends with a newline. */
enum { PLUMB_VERDICT_TEXT_SIZE = 8192 };
void plumb_verdict_describe(const struct plumb_verdict *verdict,
                            char text[PLUMB_VERDICT_TEXT_SIZE]);
void plumb_undefined_describe(const struct plumb_undefined_place *place,
                              char text[PLUMB_REASON_TEXT_SIZE]);

struct plumb_captured;
struct plumb_evidence;

/* All zeros, or a NULL pointer, judges by bounds and explains a mismatch. */
struct plumb_judge_options {
    bool exact;
    bool skip_diagnosis; /* a cause or a reason may take five times the verdict */
    /* If not NULL, plumb_judge_draws shows it each surface that it has weighed, while the images
     * exist. False ends the judging as a failure. */
    bool (*watch)(void *context, const struct plumb_captured *captured,
                  const struct plumb_evidence *evidence, struct plumb_error *error);
    void *context;
    /* If not NULL, a diagnosis keeps telling it what share of its budget of work is spent. */
    void (*searching)(double share);
};

/* ---- From an engine's own test ---- */

/* Pixels as a graphics API reads them back: channels interleaved, in the machine's byte order.
 * A PLUMB_D24 pixel is the low 24 bits of a 32-bit word. */
struct plumb_pixels {
    const void *data;
    enum plumb_format format;
    int width, height;
    size_t row_bytes; /* 0: rows follow each other with no gap */
    bool bottom_up;   /* the first row is the picture's last, as from glReadPixels */
    bool bgra;        /* red and blue have changed places */
};

/* The caller destroys the image. */
bool plumb_image_from_pixels(struct plumb_image *image, const struct plumb_pixels *pixels,
                             struct plumb_error *error);

/* All zeros, or a NULL pointer, judges the last pass under the default profile. */
struct plumb_check_options {
    const char *pass;
    const struct plumb_profile *profile;
    int threads;
    struct plumb_judge_options judge;
};

/* Both return false if there is no verdict. A mismatch is a verdict: look at its outcome. */
bool plumb_check(const char *scene_path, const struct plumb_pixels *pixels,
                 const struct plumb_check_options *options, struct plumb_verdict *verdict,
                 struct plumb_error *error);
bool plumb_check_frame(const struct plumb_frame *frame, const struct plumb_pixels *pixels,
                       const struct plumb_check_options *options, struct plumb_verdict *verdict,
                       struct plumb_error *error);

/* ---- Ready bounds ---- */

/* True if it shows nothing: its pixels are all the same, or each has a NaN. */
bool plumb_is_blank(const struct plumb_image *picture);

enum { PLUMB_MAX_BEFORE = 4 };

/* What a verdict rests on. The first three are of one format and size. The capture may be of any
 * format. With `low` and `high` NULL, it must equal the picture. */
struct plumb_evidence {
    const struct plumb_image *picture, *low, *high;
    const struct plumb_image *capture;
    /* Optional, and of the picture's size: the pictures that the pass may have started from, and
     * the capture's own bounds if it is another pass's picture. */
    const struct plumb_image *before[PLUMB_MAX_BEFORE];
    struct plumb_texture capture_bounds;
    /* Optional: for each pixel, a bit for each channel that need not be decided. */
    const uint8_t *left_out;
    /* Optional, and like the bounds: the least and the most that some correct GPUs really drew. */
    struct plumb_texture spread;
};

/* Refuses a capture of another size. */
bool plumb_capture_fits(const struct plumb_image *capture, int width, int height,
                        struct plumb_error *error);

/* Fills all of the verdict but its names, `blank`, undefined operations and diagnosis. */
bool plumb_weigh(struct plumb_engine *engine, const struct plumb_evidence *evidence,
                 struct plumb_verdict *verdict, struct plumb_error *error);

enum plumb_map_kind {
    PLUMB_MAP_DIFFERENCE, /* red: outside. Blue: not the picture's value, but inside */
    PLUMB_MAP_UNDECIDED,  /* amber: undecided. Blue: bounds of more than one value */
};

/* An opaque RGBA8 image: marks on a faint copy of the picture. The caller destroys it. */
bool plumb_draw_map(struct plumb_engine *engine, const struct plumb_evidence *evidence,
                    enum plumb_map_kind kind, struct plumb_image *map, struct plumb_error *error);

/* ---- Plans ---- */

/* Keeps a plan's picture and bounds, so that many captures cost one rendering. */
struct plumb_judge;

/* The engine and the plan must outlast the judge. `profile` is copied; NULL for the default. */
struct plumb_judge *plumb_judge_create(struct plumb_engine *engine, const struct plumb_plan *plan,
                                       const struct plumb_profile *profile,
                                       const struct plumb_judge_options *options,
                                       struct plumb_error *error);
void plumb_judge_destroy(struct plumb_judge *judge);

/* The picture of another surface, to be given to this judge as a capture. What its own bounds leave
 * open then counts as undecided too. It lasts as long as the judge, or until the next such call. */
const struct plumb_image *plumb_judge_stand_in(struct plumb_judge *judge, int surface,
                                               struct plumb_error *error);

/* Renders the surface if need be. The images last until the judge is asked for another surface.
 * `capture` is only passed through, and may be NULL. */
bool plumb_judge_evidence(struct plumb_judge *judge, int surface, const struct plumb_image *capture,
                          struct plumb_evidence *evidence, struct plumb_error *error);

bool plumb_judge_capture(struct plumb_judge *judge, int surface, const struct plumb_image *capture,
                         struct plumb_verdict *verdict, struct plumb_error *error);

struct plumb_captured {
    int surface;
    const struct plumb_image *image;
    struct plumb_verdict verdict; /* the result */
};

/* Judges several surfaces of one frame. `decisive` is the index of the one that speaks for all: the
 * first drawn of the mismatches, else of the inconclusive, else the last drawn. A pass's picture
 * speaks for its working buffers, unless they are wrong. Only that one is diagnosed, since later
 * passes inherit its fault. */
bool plumb_judge_captures(struct plumb_judge *judge, struct plumb_captured *captures, int count,
                          int *decisive, struct plumb_error *error);

/* Looks for the cause of a mismatch that was judged with `skip_diagnosis`, so that its verdict can
 * be shown first. Leaves any other verdict alone. */
bool plumb_judge_diagnose(struct plumb_judge *judge, struct plumb_captured *captured,
                          struct plumb_error *error);

/* ---- A frame, draw by draw ---- */

struct plumb_draw_verdict {
    /* The one of the pass's surfaces that speaks for it. PLUMB_NO_SURFACE for a buffer, whose
     * verdict takes each word for a pixel, or if nothing was read back. */
    int surface;
    bool read_back; /* if not, its bounds stand in for it, and it is judged by what follows */
    struct plumb_verdict verdict;
};

struct plumb_frame_verdict {
    enum plumb_outcome outcome;
    int count; /* one for each pass but the last, which only names the picture */
    struct plumb_draw_verdict *draws;
    int decisive; /* the first mismatch, else the first inconclusive, else the last read back; or
                     PLUMB_NONE */
    bool blank;   /* the frame's picture is, so it does not pass */
};

/* Judges each pass of a recording's plan from what was read back of its inputs, so that errors do
 * not add up. The first mismatch is diagnosed. `profile` and `options` may be NULL. The caller
 * frees `verdict->draws`, after a failure too. */
bool plumb_judge_draws(struct plumb_engine *engine, const struct plumb_plan *plan,
                       const struct plumb_readback *readback, const struct plumb_profile *profile,
                       const struct plumb_judge_options *options,
                       struct plumb_frame_verdict *verdict, struct plumb_error *error);

#ifdef __cplusplus
}
#endif
#endif
