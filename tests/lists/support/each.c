/* Going through the lists that tests check. */
#include "lists/support/list.h"
#include "support/support.h"

struct list *list_compiled(int seed, int fault)
{
    struct plumb_error error;
    struct list *list = list_create(seed, fault);
    if (list_compile(list, &error))
        return list;
    printf("list %d is refused: %s\n", seed, error.message);
    list_destroy(list);
    return NULL;
}

void check_lists(bool (*holds)(struct list *list))
{
    const char *first = getenv("PLUMB_FIRST"), *many = getenv("PLUMB_COUNT");
    int mixed[MAX_FEATURES] = {0}, failures = 0;
    const int count = many ? (int)strtol(many, NULL, 10)
                           : feature_count() + (TEST_STRIDE > 1 ? 0 : covering_seeds(mixed));
    for (int i = 0; i < count; i += TEST_STRIDE) {
        const int seed = many                  ? i + (first ? (int)strtol(first, NULL, 10) : 0)
                         : i < feature_count() ? 2 * i
                                               : mixed[i - feature_count()];
        struct list *list = list_compiled(seed, NO_FAULT);
        if (!list || !holds(list)) {
            printf("list %d (%s) fails\n", seed, feature_at(theme_of(seed))->name);
            failures++;
        }
        if (list)
            list_destroy(list);
    }
    assert_int_equal(failures, 0);
}
