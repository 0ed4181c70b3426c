#include "creature/skin.h"

typedef struct {
    Brush brushes[PAINT_MAX_LAYERS];
    int count;
} Palette;

/* Whether a marking can touch the part at all, so that one that spreads uses few parts' layers. */
static bool reaches(const Brush *brush, const Skin *skin, int part) {
    Bounds covered = bounds_empty();
    for (const SkinVertex *v = skin->vertices; v < skin->vertices + skin->vertex_count; v++) {
        if (v->part == part) {
            covered = bounds_with(covered, paint_at(brush, v->position, v->normal).coordinates);
        }
    }
    const PaintLayer *layer = &brush->layer;
    Vec3 nearest = vec3_max(covered.low, vec3_min(covered.high, vec3(0, 0, 0)));
    float distance = layer->roundness > 0 ? vec3_length(nearest) : fabsf(nearest.y);
    return layer->period > 0 || distance < 1 + layer->softness + fabsf(layer->tooth_depth);
}

static bool add_markings(Palette *palettes, const Skin *skin, const Creature *creature, int index,
                         Error *error) {
    const Part *painted = &creature->parts[index];
    for (int marking = 0; marking < painted->spec.paint.count; marking++) {
        const PaintSpec *spec = (const PaintSpec *)painted->spec.paint.items + marking;
        Brush brush = paint_brush(spec, painted->inverse);
        for (int i = 0; i < creature->part_count; i++) {
            bool joined = spec->spread && creature->parts[i].blend_root == painted->blend_root;
            if (i != index && !(joined && reaches(&brush, skin, i))) {
                continue;
            }
            if (palettes[i].count == PAINT_MAX_LAYERS) {
                error_set(error, ERROR_LIMIT,
                          "this puts %s over the limit of %d markings on a part",
                          part_name(creature, &creature->parts[i]), PAINT_MAX_LAYERS);
                return FAIL_WITHIN(error, "parts.%s.paint.%s", part_name(creature, painted),
                                   painted->spec.paint.names[marking]);
            }
            palettes[i].brushes[palettes[i].count++] = brush;
        }
    }
    return true;
}

bool skin_paint(Skin *skin, const Creature *creature, Arena *arena, Error *error) {
    Palette *palettes = ARENA_NEW(arena, Palette, creature->part_count, error);
    if (!palettes) {
        return false;
    }
    for (int i = 0; i < creature->part_count; i++) {
        if (!add_markings(palettes, skin, creature, i, error)) {
            return false;
        }
    }
    for (int i = 0; i < creature->part_count; i++) {
        skin->paint_layers = max_int(skin->paint_layers, palettes[i].count);
    }
    skin->paint = ARENA_NEW(arena, PaintLayer, skin->vertex_count * skin->paint_layers, error);
    for (int i = 0; skin->paint && i < skin->vertex_count; i++) {
        const SkinVertex *vertex = &skin->vertices[i];
        const Palette *palette = &palettes[vertex->part];
        for (int layer = 0; layer < palette->count; layer++) {
            skin->paint[i * skin->paint_layers + layer] =
                paint_at(&palette->brushes[layer], vertex->position, vertex->normal);
        }
    }
    return skin->paint != NULL;
}
