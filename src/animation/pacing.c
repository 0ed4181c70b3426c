#include "animation/pacing.h"

/* So that the outermost foot covers no more than a stride in each cycle. */
static double rate_over(const Rig *rig, const Stretch *stretch) {
    const WalkingSpec *walking = &rig->walking;
    float spin = stretch->turns ? walking->turn_speed * (PI / 180) * rig->skeleton.unit : 0;
    Vec3 foot = vec3(spin * rig->gait.spread.z, 0,
                     (stretch->direction ? walking->speed : 0) + spin * rig->gait.spread.x);
    return (double)max_float(vec3_length(foot), walking->speed) / walking->stride;
}

static void add_span(Pacing *pacing, double time, double clock, double rate) {
    pacing->spans[pacing->span_count++] = (PaceSpan){time, clock, rate, pacing->bout_count - 1};
    pacing->bouts[pacing->bout_count - 1].span_count++;
}

static double clock_at(const PaceSpan *span, double time) {
    return span->clock + span->rate * (time - span->time);
}

static void add_stretch(Pacing *pacing, const Rig *rig, const Stretch *stretch) {
    Bout *bout = pacing->bout_count > 0 ? &pacing->bouts[pacing->bout_count - 1] : NULL;
    const PaceSpan *last =
        bout && isinf(bout->strides) ? &pacing->spans[pacing->span_count - 1] : NULL;
    double clock = last ? clock_at(last, stretch->start) : 0;
    if (stretch->direction || stretch->turns) {
        if (!last) {
            pacing->bouts[pacing->bout_count++] =
                (Bout){INFINITY, bout ? bout->before + bout->direction * bout->strides : 0,
                       stretch->direction < 0 ? -1 : 1, .first_span = pacing->span_count};
        }
        add_span(pacing, stretch->start, clock, rate_over(rig, stretch));
    } else if (last) {
        double whole_steps = fmax(ceil(2 * clock - 1e-4), 1) / 2;
        bout->strides = clock_at(last, stretch->end) >= whole_steps ? whole_steps : INFINITY;
    }
}

static bool walks_for_ever(const StateSpec *state) {
    const Event *events = state->events.items;
    bool walks = false;
    for (int i = 0; i < state->events.count; i++) {
        walks |= events[i].at == 0 && events[i].steps == FIELD_ABSENT &&
                 (events[i].kind == EVENT_FORWARD || events[i].kind == EVENT_BACKWARD);
    }
    return state->loop && walks;
}

bool pacing_make(Moment *moment, const Rig *rig, Arena *arena, Error *error) {
    if (rig->gait.count == 0) {
        return true;
    }
    int most = COURSE_STRETCHES_AN_EVENT * (moment->timeline.count + 1);
    Stretch *stretches = ARENA_NEW(arena, Stretch, most, error);
    Pacing *pacing = ARENA_NEW(arena, Pacing, 1, error);
    Bout *bouts = ARENA_NEW(arena, Bout, most, error);
    PaceSpan *spans = ARENA_NEW(arena, PaceSpan, most, error);
    if (!stretches || !pacing || !bouts || !spans) {
        return false;
    }
    *pacing = (Pacing){bouts, spans};
    int count = course_stretches(stretches, rig, moment->timeline);
    for (int i = 0; i < count; i++) {
        add_stretch(pacing, rig, &stretches[i]);
    }
    bouts[0].has_no_start =
        stretches[0].direction && walks_for_ever(&rig->states[moment->state].spec);
    moment->pacing = pacing;
    return true;
}

Pace pacing_at(const Pacing *pacing, double time) {
    const PaceSpan *span = pacing->spans;
    if (pacing->span_count == 0 || (time < span->time && !pacing->bouts[0].has_no_start)) {
        return (Pace){0};
    }
    while (span + 1 < pacing->spans + pacing->span_count && span[1].time <= time) {
        span++;
    }
    const Bout *bout = &pacing->bouts[span->bout];
    double clock = fmin(clock_at(span, time), bout->strides);
    return (Pace){clock < bout->strides ? bout : NULL, clock,
                  bout->before + bout->direction * clock};
}

Course pacing_course(const Rig *rig, Moment moment, const Bout *bout, double clock) {
    if (clock < 0 && bout->has_no_start) {
        return (Course){{0, 0, (float)(bout->direction * clock * rig->walking.stride)}};
    }
    const PaceSpan *first = &moment.pacing->spans[bout->first_span];
    const PaceSpan *span = first;
    while (span + 1 < first + bout->span_count && span[1].clock <= clock) {
        span++;
    }
    return course_at(rig, moment.timeline,
                     span->time + (fmin(fmax(clock, 0), bout->strides) - span->clock) / span->rate);
}
