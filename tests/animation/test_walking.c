#include "support/soft_body.h"

static Pose pose_at(Animator *animator, double time) {
    Pose pose;
    assert_ok(animator_pose(&pose, animator, time, &arena, &error));
    return pose;
}

/* How a joint is turned from its rest, about its own X, Y and Z. */
static Vec3 angles_of(const Asset *asset, const Pose *pose, const char *name, int copy) {
    const Part *part = part_of(asset, name, copy);
    Affine parent = part->parent == NO_PART ? affine_translation(vec3(0, 0, 0))
                                            : pose->world[part_node(part->parent)];
    Affine turn = affine_compose(affine_inverse(affine_compose(parent, part->local)),
                                 pose->world[part_node((int)(part - asset->creature.parts))]);
    return vec3_scale(
        vec3(asinf(-turn.z.y), atan2f(turn.z.x, turn.z.z), atan2f(turn.x.y, turn.y.y)), 180 / PI);
}

static Vec3 place_of(const Asset *asset, const Pose *pose, const char *name, int copy) {
    return pose->world[part_node((int)(part_of(asset, name, copy) - asset->creature.parts))].origin;
}

TEST(joints_reach_their_five_keys_and_go_straight_between_them) {
    static const struct {
        const char *part;
        Vec3 second, fourth;
    } joints[] = {{"head", {0, 0, -7}, {0, 0, 7}},

                  {"arm", {-42, 0, 0}, {26, 0, 0}},
                  {"hand", {0, 0, -22}, {0, 0, 6}}};
    Asset *cat = asset_of("cartoon_cat", 1);
    Animator *walk = animator_of(cat, "walk", NULL);
    for (int sixteenth = 0; sixteenth <= 16; sixteenth++) {
        Pose pose = pose_at(walk, sixteenth / 16.0);
        float share = 1 - fabsf((float)(sixteenth % 8 - 4)) / 4;
        for (int i = 0; i < COUNT_OF(joints); i++) {
            for (int side = 0; side < (i == 0 ? 1 : 2); side++) {
                Vec3 key = (sixteenth < 8) == (side == 0) ? joints[i].second : joints[i].fourth;
                assert_near(vec3_distance(angles_of(cat, &pose, joints[i].part, side),
                                          vec3_scale(key, share)),
                            0, 0.01);
            }
        }
        assert_near(place_of(cat, &pose, "body", 0).y - part_of(cat, "body", 0)->frame.origin.y,
                    0.016 * share, 1e-5);
    }
}

TEST(at_the_second_key_the_right_leg_and_left_arm_lead_and_the_head_bobs_left) {
    Asset *cat = asset_of("cartoon_cat", 1);
    Animator *walk = animator_of(cat, "walk", NULL);
    for (int half = 0; half < 2; half++) {
        Pose pose = pose_at(walk, 0.25 + 0.5 * half);
        assert_true(place_of(cat, &pose, "shin", 0).x > 0);
        assert_between(place_of(cat, &pose, "shin", 1 - half).z, 0.03, 0.1);
        assert_between(place_of(cat, &pose, "shin", half).z, -0.07, -0.01);
        assert_true(place_of(cat, &pose, "hand", half).z > 0 &&
                    place_of(cat, &pose, "hand", 1 - half).z < 0);
        assert_between(place_of(cat, &pose, "nose", 0).x * (half ? -1 : 1), 0.01, 0.03);
    }
}

TEST(a_motion_cannot_take_a_joint_past_its_freedom) {
    assert_refused(try_asset("cartoon_cat", 1, "{'motions.swing.keys.1.turn': [0, 0, 9]}"),
                   ERROR_CONFLICT, "motions.swing");
    assert_refused(try_asset("cartoon_cat", 1, "{'motions.swing.amount': 9}"), ERROR_CONFLICT,
                   "motions.swing.amount");
}

TEST(speed_sets_both_the_pace_and_the_ground_covered) {
    Asset *cat = try_asset("cartoon_cat", 1, "{'walking.speed': 0.8}");
    Pose pose = pose_at(animator_of(cat, "walk", NULL), 10.125);
    assert_near(pose.travel.z, 8.1, 1e-4);
    assert_near(angles_of(cat, &pose, "arm", 0).x, -42, 0.01);
}

TEST(events_steer_it_over_the_field) {
    Asset *cat =
        try_asset("cartoon_cat", 1, "{'motions.lean': null, 'states.idle.planted': false}");
    Animator *steered = animator_of(cat, "idle",
                                    "[{'do': 'forward', 'steps': 4}, {'at': 3, 'do': 'turn', "
                                    "'angle': 90}, {'at': 4, 'do': 'backward', 'steps': 3}]");
    assert_near(vec3_distance(pose_at(steered, 2.9).travel, vec3(0, 0, 0.8F)), 0, 1e-5);
    assert_near(azimuth_of(pose_at(steered, 3.25).world[part_node(0)].z), 30, 1e-3);
    Pose end = pose_at(steered, 9);
    assert_near(vec3_distance(end.travel, vec3(-0.6F, 0, 0.8F)), 0, 1e-5);
    assert_near(vec3_length(angles_of(cat, &end, "leg", 0)), 0, 0.01);
    /* Turning as it walks, it goes round a circle whose radius is its speed over its rate of turn.
     */
    Animator *circling = animator_of(cat, "walk", "[{'do': 'turn', 'angle': -360}]");
    assert_near(
        vec3_distance(pose_at(circling, 1.5).travel, vec3(-2 * 0.4F / (120 * PI / 180), 0, 0)), 0,
        1e-4);
    assert_near(vec3_distance(pose_at(circling, 4).travel, vec3(0, 0, 0.4F)), 0, 1e-4);
}

/* A step is 0.2 m and takes half a second, and it turns at 120 degrees a second. */
TEST(stop_ends_a_turn_at_once_and_a_walk_at_the_end_of_its_step) {
    Asset *cat = asset_of("cartoon_cat", 1);
    for (int sign = -1; sign <= 1; sign += 2) {
        Animator *stopped = animator_of(
            cat, "idle",
            format("[{'do': '%s'}, {'at': 1.2, 'do': 'stop'}]", sign > 0 ? "forward" : "backward"));
        assert_near(pose_at(stopped, 9).travel.z, 0.6 * sign, 1e-5);
    }
    Animator *turning =
        animator_of(cat, "idle", "[{'do': 'turn', 'angle': 170}, {'at': 0.5, 'do': 'stop'}]");
    Pose unturned = pose_at(animator_of(cat, "idle", "[]"), 9);
    assert_near(azimuth_of(pose_at(turning, 9).world[part_node(0)].z) -
                    azimuth_of(unturned.world[part_node(0)].z),
                60, 1e-3);
}

TEST(a_camera_stands_anywhere_and_stays_aimed_at_its_part) {
    Asset *cat = asset_of("cartoon_cat", 1);
    const Part *head = part_of(cat, "head", 0);
    Outcome strip = bestiary(
        0, "sheet cartoon_cat --layout single --state walk --times 0,2.25 --size 32x32 --lod far "
           "--view own --set 'cameras.own={\"position\": [2, 1.5, 3], \"aim\": \"head\"}'");
    for (int i = 0; i < 2; i++) {
        Pose pose = pose_at(animator_of(cat, "walk", NULL), 2.25 * i);
        Vec3 centre = affine_point(&pose.world[part_node((int)(head - cat->creature.parts))],
                                   head->extent.centre);
        for (int axis = 0; axis < 3; axis++) {
            double travel = number_at(strip.json, format("tiles.%d.travel.%d", i, axis));
            assert_near(number_at(strip.json, format("tiles.%d.camera.position.%d", i, axis)) +
                            travel,
                        ((double[]){2, 1.5, 3})[axis], 1e-4);
            assert_near(number_at(strip.json, format("tiles.%d.camera.target.%d", i, axis)),
                        ((float[]){centre.x, centre.y, centre.z})[axis], 1e-5);
        }
    }
    assert_refused(try_asset("cartoon_cat", 1, "{'cameras.own': {'aim': 'hed'}}"),
                   ERROR_UNKNOWN_NAME, "cameras.own.aim");
}

TEST(a_ping_pong_joint_turns_at_its_speed_and_reverses_at_its_limits) {
    Asset *fox = try_asset("wandering_fox", 1,
                           "{'motions.trot': {'preset': 'ping_pong', 'on': 'leg', 'limits': [-26, "
                           "26], 'speed': 130}}");
    Animator *walk = animator_of(fox, "walk", NULL);
    Bounds range = bounds_empty();
    Vec3 last = {0};
    int reversals = 0;
    for (int step = 0; step <= 320; step++) {
        Pose pose = pose_at(walk, step / 200.0);
        Vec3 now = vec3(angles_of(fox, &pose, "leg", 0).x, angles_of(fox, &pose, "neck", 0).x,
                        angles_of(fox, &pose, "tail", 0).z);
        if (step > 0) {
            assert_near(fabsf(now.x - last.x) * 200, 130, 0.1);
            assert_near(fabsf(now.y - last.y) * 200, 17.5, 0.1);
        }
        assert_near(angles_of(fox, &pose, "leg", 3).x, now.x, 1e-3);
        reversals += fabsf(now.x) > 25.99F;
        range = bounds_with(range, now);
        last = now;
    }
    assert_int_equal(reversals, 4);
    assert_near(vec3_distance(range.low, vec3(-26, -5, -16)) +
                    vec3_distance(range.high, vec3(26, 2, 16)),
                0, 0.01);
}

/* The mean height of the body's tips over their roots. */
static double tip_height(Asset *cat, Animator *animator, double time) {
    Pose pose = pose_at(animator, time);
    PosedModel posed = {&geometry_of(cat, LOD_FAR)->model, &pose};
    const StrandMesh *hair = &geometry_of(cat, LOD_FAR)->hair;
    double sum = 0;
    int count = 0;
    for (const Strand *strand = hair->strands; strand < hair->strands + hair->count; strand++) {
        Affine skinning = pose_skinning(&pose, &strand->root);
        HairPath path = hair_path(&posed, strand, &skinning);
        sum += strand->root.part == 0 ? path.launch.y + path.fall.y : 0;
        count += strand->root.part == 0;
    }
    return sum / count;
}

TEST(hair_droops_at_rest_drops_as_the_body_rises_and_lifts_as_it_falls) {
    Asset *cat = try_asset(
        "cartoon_cat", 1,
        "{'walking.stride': 0.0001, 'walking.speed': 0.0001, 'motions.lean': null, 'hair.droop': "
        "null, 'hair.sweep': 0, 'hair.groomed': false, 'hair.messiness': null, "
        "'parts.body.coat.length_scale': 1}");
    double resting = tip_height(cat, animator_of(cat, "idle", NULL), 0.125);
    Animator *walk = animator_of(cat, "walk", NULL);
    assert_between(resting, -0.046 * 0.55, -0.005);
    /* The body moves at 0.064 m/s, and a tip trails by 0.05 s of that unless the skin stops it. */
    assert_between(tip_height(cat, walk, 1.125) - resting, -0.0033, -0.002);
    assert_between(tip_height(cat, walk, 1.375) - resting, 0.002, 0.0033);
    assert_near(tip_height(cat, walk, 1.25), resting, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CASE(joints_reach_their_five_keys_and_go_straight_between_them),
        CASE(at_the_second_key_the_right_leg_and_left_arm_lead_and_the_head_bobs_left),
        CASE(a_motion_cannot_take_a_joint_past_its_freedom),
        CASE(speed_sets_both_the_pace_and_the_ground_covered),
        CASE(events_steer_it_over_the_field),
        CASE(stop_ends_a_turn_at_once_and_a_walk_at_the_end_of_its_step),
        CASE(a_camera_stands_anywhere_and_stays_aimed_at_its_part),
        CASE(a_ping_pong_joint_turns_at_its_speed_and_reverses_at_its_limits),
        CASE(hair_droops_at_rest_drops_as_the_body_rises_and_lifts_as_it_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
