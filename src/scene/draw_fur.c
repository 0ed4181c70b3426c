/* Shell fur (Lengyel et al., "Real-time fur over arbitrary surfaces", 2001): the skin drawn again
 * at rising heights, as instances. Parts whose fur is alike share a draw. */
#include "scene/compose.h"
#include "scene/shade.h"

/* The attributes of fur.vert. Markings take the other twelve, so two hold three bytes each. */
typedef struct {
    Vec3 position;
    float pile; /* metres */
    Vec3 normal;
    float id;
    Vec3 lie;
    float light;
    Vec3 root; /* in the rest pose, in fibres */
    float color;
} FurVertex;

static float packed(Vec3 shares) {
    Vec3 bytes = vec3_scale(vec3_min(vec3_max(shares, vec3(0, 0, 0)), vec3(1, 1, 1)), 255);
    return floorf(bytes.x + 0.5F) + 256 * floorf(bytes.y + 0.5F) + 65536 * floorf(bytes.z + 0.5F);
}

/* In the rest pose. */
static Vec3 combed(Vec3 lie, Vec3 point, Timeline combing, const Creature *creature, int part) {
    for (const Cue *cue = combing.cues; cue < combing.cues + combing.count; cue++) {
        if (cue->event->kind == EVENT_COMB &&
            creature->parts[cue->part].blend_root == creature->parts[part].blend_root) {
            float radii = vec3_distance(point, cue->place.position) / cue->radius;
            lie =
                vec3_mix(lie, vec3_scale(cue->event->toward, 1.4F), smoothstep(1.2F, 0.7F, radii));
        }
    }
    return lie;
}

static FurVertex fur_vertex(const Composer *composer, int index, Shade shade, Timeline combing) {
    const Figure *figure = composer->figure;
    const Subject *subject = figure->subject;
    const SkinVertex *vertex = &figure->body->skin.vertices[index];
    const PosedVertex *posed = &figure->vertices[index];
    const CoatSpec *coat = subject->creature.parts[vertex->part].spec.coat;
    float scale = subject->profile->spec.scale;
    float pile = scale * coat->reach;
    Vec3 lie = combed(coat->fur.lie, vertex->position, combing, &subject->creature, vertex->part);
    lie = affine_vector(&figure->skinnings[index], vec3_scale(lie, 1 / scale));
    Vec3 lag = vec3_scale(pose_drift(figure->pose, vertex), -1 / (TIPS_RADIANS_A_SECOND * pile));
    lie = vec3_flatten(vec3_add(lie, vec3_limit(lag, 0.8F)), posed->normal);

    float above_floor = smoothstep(-0.04F, 0.14F, posed->position.y / subject->size);
    float openness = shade.openness * mix(1, above_floor, 0.3F * (1 - posed->normal.y));
    Vec3 color = debug_tint(composer->overlays, figure->body->tints[index].color, vertex->part, -1,
                            1 - figure->body->piles[index]);
    float fibre = coat->fur.fibre * at_level(subject->lod.fibre_scale, figure->body->lod);
    return (FurVertex){posed->position,
                       pile * figure->body->piles[index],
                       posed->normal,
                       (float)subject_part_id(vertex->part),
                       lie,
                       packed(vec3(mix(0.25F, 1, openness), shade.key, figure->body->piles[index])),
                       vec3_scale(vertex->position, 1 / fibre),
                       packed(vec3(sqrtf(color.x), sqrtf(color.y), sqrtf(color.z)))};
}

/* NULL and an error on failure. */
static const Shade *measure_shade(const Composer *composer) {
    const Figure *figure = composer->figure;
    const Deformation *deformation = figure->pose->deformation;
    int count = figure->body->skin.vertex_count;
    Shade *shades = ARENA_NEW(composer->arena, Shade, count, composer->error);
    SurfacePoint *points = ARENA_NEW(composer->arena, SurfacePoint, count, composer->error);
    if (!shades || !points) {
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        const PosedVertex *vertex = &figure->vertices[i];
        points[i] = (SurfacePoint){vertex->position, vertex->normal};
        shades[i] = (Shade){vertex->openness, vertex->openness};
    }
    if (deformation) {
        shade_from_spheres(shades, points, count, deformation->spheres, deformation->sphere_count,
                           vec3_of(composer->scene->globals.key_direction));
    }
    return shades;
}

static const FurVertex *pose_fur(Composer *composer) {
    const Figure *figure = composer->figure;
    const Skin *skin = &figure->body->skin;
    const Shade *shades = measure_shade(composer);
    FurVertex *vertices =
        ARENA_NEW(composer->arena, FurVertex, skin->vertex_count, composer->error);
    Timeline combing =
        timeline_since_smoothed(figure->pose->moment.timeline, figure->pose->moment.time);
    for (int i = 0; shades && vertices && i < skin->vertex_count; i++) {
        if (part_wears(&figure->subject->creature.parts[skin->vertices[i].part], COAT_FUR)) {
            const FurVertex *own = &vertices[i];
            vertices[i] = fur_vertex(composer, i, shades[i], combing);
            coverage_add(&composer->coverage,
                         vec3_along(own->position, vec3_add(own->normal, own->lie), own->pile));
            coverage_add(&composer->coverage, vec3_along(own->position, own->normal, own->pile));
        }
    }
    return shades ? vertices : NULL;
}

static Vec4 settings_of(const Figure *figure, const Part *part) {
    const FurSpec *spec = &part->spec.coat->fur;
    return (Vec4){(float)subject_shells(figure->subject, part, figure->body->lod), spec->root_shade,
                  spec->gloss, spec->sheen};
}

/* The first part whose fur can be drawn with this one's, or NO_PART when it has none. */
static int group_of(const Figure *figure, int index) {
    const Part *parts = figure->subject->creature.parts;
    if (!part_wears(&parts[index], COAT_FUR)) {
        return NO_PART;
    }
    Vec4 own = settings_of(figure, &parts[index]);
    for (int i = 0; i < index; i++) {
        Vec4 other = part_wears(&parts[i], COAT_FUR) ? settings_of(figure, &parts[i]) : (Vec4){0};
        if (other.x == own.x && other.y == own.y && other.z == own.z && other.w == own.w) {
            return i;
        }
    }
    return index;
}

/* Fibres just behind the outline still show past it. */
static bool may_show(const FurVertex *vertices, const uint32_t corners[3], Vec3 eye) {
    bool shows = false;
    for (int i = 0; i < 3; i++) {
        const FurVertex *vertex = &vertices[corners[i]];
        shows |= vec3_dot(vertex->normal, vec3_unit(vec3_sub(eye, vertex->position))) > -0.1F;
    }
    return shows;
}

bool draw_fur(Composer *composer) {
    const Figure *figure = composer->figure;
    const Creature *creature = &figure->subject->creature;
    const Skin *skin = &figure->body->skin;
    if (!figure->body->piles || debug_has(composer->overlays, DEBUG_PRIMITIVES)) {
        return true;
    }
    const FurVertex *vertices = pose_fur(composer);
    uint32_t *indices =
        ARENA_NEW(composer->arena, uint32_t, 3 * skin->triangle_count, composer->error);
    int *groups = ARENA_NEW(composer->arena, int, creature->part_count, composer->error);
    if (!vertices || !indices || !groups) {
        return false;
    }
    for (int i = 0; i < creature->part_count; i++) {
        groups[i] = group_of(figure, i);
    }
    int layers = debug_hides_paint(composer->overlays) ? 0 : skin->paint_layers;
    for (int group = 0; group < creature->part_count; group++) {
        int count = 0;
        for (int first = 0; groups[group] == group && first < 3 * skin->triangle_count;
             first += 3) {
            const uint32_t *corners = &skin->indices[first];
            if (groups[skin->vertices[corners[0]].part] == group &&
                may_show(vertices, corners, vec3_of(composer->scene->globals.eye))) {
                memcpy(indices + 3 * count++, corners, 3 * sizeof *corners);
            }
        }
        if (count > 0) {
            Vec4 settings = settings_of(figure, &creature->parts[group]);
            scene_add(composer->scene,
                      (Draw){.shader = "fur",
                             .variant = figure->subject->staging.light.style == LIGHT_STUDIO,
                             .paint_layers = layers,
                             .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                             .streams = {{vertices, sizeof(FurVertex) / sizeof(Vec4)},
                                         {skin->paint, 3 * layers}},
                             .vertex_count = skin->vertex_count,
                             .instance_count = (int)settings.x + 1,
                             .indices = indices,
                             .triangle_count = count,
                             .settings = {settings, {0.3F}}});
            indices += 3 * count;
        }
    }
    return true;
}
