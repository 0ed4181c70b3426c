#include "support/plush.h"

Performance *performance_of(Subject *subject, const char *state, const char *events) {
    static const Field list = {
        .name = "events", .type = FIELD_LIST, .table = &event_table, .need = FIELD_OPTIONAL};
    FieldMap asked;
    Performance *performance = ARENA_NEW(&arena, Performance, 1, &error);
    assert_ok(subject && performance &&
              field_read(&asked, &list, events ? json_of(events) : NULL,
                         &(FieldReader){.arena = &arena, .error = &error}));
    assert_ok(performance_begin(performance, &subject->rig,
                                rig_find_state(&subject->rig, state, &error), asked, &arena,
                                &error));
    return performance;
}

Plush *spider(const char *set, const char *events) {
    return performance_of(try_subject("plush_spider", 1, set), "sit", events)->plush;
}

void run_to(Plush *plush, double time) {
    assert_ok(plush_advance(plush, time, &error));
}

Vec3 centre_of(const Plush *plush) {
    return plush->body.fit.frame.origin;
}

Bounds skin_bounds(Subject *subject, Performance *performance, double time) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    const Skin *skin = &body_of(subject, LOD_FAR)->skin;
    Bounds bounds = bounds_empty();
    Pose pose;
    assert_ok(performance_pose(&pose, performance, time, &scratch, &error));
    for (const SkinVertex *vertex = skin->vertices; vertex < skin->vertices + skin->vertex_count;
         vertex++) {
        Affine skinning = pose_skinning(&pose, vertex);
        Vec3 point = affine_point(&skinning, vertex->position);
        assert_true(isfinite(point.x + point.y + point.z));
        bounds =
            subject->creature.parts[vertex->part].spec.coat ? bounds_with(bounds, point) : bounds;
    }
    arena_free(&scratch);
    return bounds;
}
