#include "refine/sheets.h"

#include <stdlib.h>
#include <string.h>

struct plumb_sheets *plumb_sheets_create(int width, int height, const struct plumb_sheets *from)
{
    const size_t size = sizeof *from + (size_t)width * (size_t)height * sizeof *from->by_pixel;
    struct plumb_sheets *sheets = calloc(1, size);
    if (sheets && from)
        memcpy(sheets, from, size);
    if (sheets)
        sheets->width = width;
    return sheets;
}
