#include "sim/events.h"

#define GRAVITY 9.81
#define CROUCH_SECONDS 0.14
#define LANDING_SECONDS 0.2

static const Field hop_fields[] = {
    FIELD(Event, height, FIELD_FLOAT, LENGTH_OR_ZERO, .need = FIELD_OPTIONAL,
          .help = "By default the profile's `hop_height`."),
};

static const FieldTable hop_table = {"hop", "It crouches, jumps and lands.",
                                     FIELDS(Event, hop_fields)};

static const FieldKind kinds[] = {[EVENT_HOP] = {"hop", &hop_table}};

static const Field event_fields[] = {
    FIELD_AS("do", Event, kind, FIELD_KIND, .choices = CHOICES(kinds), .need = FIELD_REQUIRED,
             .help = "What happens."),
    FIELD(Event, at, FIELD_FLOAT, .unit = "s", RANGE(0, 86400), .help = "When it starts."),
};

const FieldTable event_table = {"event", "Something that happens at a time.",
                                FIELDS(Event, event_fields)};

const char *event_name(const Event *event) {
    return kinds[event->kind].name;
}

double hop_apex(float height) {
    return CROUCH_SECONDS + sqrt(2 * height / GRAVITY);
}

static float dip(double share, float depth) {
    return 1 - depth * sin_degrees((float)(180 * share));
}

Hop hop_at(float height, double since) {
    double half_flight = hop_apex(height) - CROUCH_SECONDS;
    double flown = since - CROUCH_SECONDS;
    double landed = flown - 2 * half_flight;
    if (height <= 0 || since <= 0 || landed >= LANDING_SECONDS) {
        return (Hop){0, 1};
    }
    if (flown < 0 || landed >= 0) {
        return (Hop){0, flown < 0 ? dip(since / CROUCH_SECONDS, 0.12F)
                                  : dip(landed / LANDING_SECONDS, 0.14F)};
    }
    float from_apex = (float)(flown / half_flight - 1);
    return (Hop){height * (1 - from_apex * from_apex),
                 1 + 0.06F * fabsf(sin_degrees(180 * from_apex))};
}
