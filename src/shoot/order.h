/* An order for one PNG, from `render` or `sheet`. The PNG stores the order with its profiles merged
 * in, so that `from` can repeat it with no other file. */
#pragma once

#include "shoot/sheet.h"

typedef struct {
    const char *output, *from;
} OrderFiles;

typedef struct {
    SheetRequest sheet; /* only `picture` is read for a render */
    OrderFiles files;
} OrderRequest;

extern const FieldTable render_order_table, sheet_order_table;

typedef struct {
    bool is_sheet;
    const cJSON *json;
    OrderRequest request;
    const char *output; /* may be changed before order_close */
    Sheet sheet;
} Order;

/* The fields, over the request that is stored in the PNG that `from` names, if it names one. NULL
 * and an error on failure. */
const cJSON *order_recall(const cJSON *fields, bool *is_sheet, Arena *arena, Error *error);
/* `fields` is a request without its kind. The order's memory is the shoot's. */
bool order_open(Order *out, Shoot *shoot, const cJSON *fields, bool is_sheet, Error *error);
/* Writes the PNG and adds to `result`. */
bool order_close(const Order *order, Shoot *shoot, cJSON *result, Error *error);
