/* PLY and STL, as exporters and people write them. */
#include "io/support/checks.h"

#include <stdio.h>
#include <string.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define INDICES "property list uchar int vertex_indices\n"
#define PLY_HEADER \
    "ply\nformat ascii 1.0\nelement vertex 3\n" XYZ "element face 1\n" INDICES "end_header\n"
#define SQUARE_DATA "end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n"
#define SQUARE(faces) "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ faces SQUARE_DATA
#define CORNERS "vertex 0 0 0\nvertex 1 0 0\nvertex 0 0.5 0\n"
#define FACET(corners) "facet normal 0 0 1\nouter loop\n" corners "endloop\nendfacet\n"

static void every_spelling_gives_the_same_mesh(void **state)
{
    (void)state;
    static const char *const plys[] = {
        PLY_HEADER "\n\n 0 0 0\n1.\t0 0 \n\n\n0 .5 0\n3 0 1 2",
        "\xef\xbb\xbfply\r\ncomment first\r\nformat ascii 1.0\r\nelement camera 1\r\nproperty "
        "float f\r\n"
        "element vertex 3\r\nproperty float32 X\r\ncomment between\r\n\r\nproperty float y\r\n"
        "property list uchar float extra\r\nproperty float z\r\nelement face 2\r\n" INDICES
        "end_header\r\n35\r\n0 0 0 0\r\n1 0 2 7 7 0\r\n0 5e-1 0 0\r\n2 0 1\r\n3 0 1 2\r\n"};
    static const char *const stls[] = {
        "\n SOLID my vertex\r\nFACET NORMAL 1.#QNAN 0 0\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\n"
        "VERTEX 1. 0 0\r\nVERTEX 0 .5 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID\r\n",
        "solid empty\nendsolid empty\nsolid caf\xe9\n" FACET(CORNERS) "endsolid\n",
        "solid a facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 0.5 0 endloop "
        "endfacet endsolid a"};
    uint64_t plain =
        hash_of_mesh(test_write_text("a.ply", PLY_HEADER "0 0 0\n1 0 0\n0 0.5 0\n3 0 1 2\n"));
    for (size_t i = 0; i < sizeof plys / sizeof *plys; i++)
        assert_int_equal(hash_of_mesh(test_write_text("a.ply", plys[i])), plain);
    plain = hash_of_mesh(test_write_text("a.stl", "solid a\n" FACET(CORNERS) "endsolid a\n"));
    for (size_t i = 0; i < sizeof stls / sizeof *stls; i++)
        assert_int_equal(hash_of_mesh(test_write_text("a.stl", stls[i])), plain);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"a.ply", PLY_HEADER "0 0 0\n1 0\n0 1 0\n3 0 1 2\n", "line 11: has fewer values"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0 0\n0 1 0\n3 0 1 2\n", "line 11: has more values"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0f\n0 1 0\n3 0 1 2\n", "'0f' is not a number"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0\n0 1 0\n3 0 1.0 2\n", "'1.0' is not a whole number"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0\n0 1 0\n3 1 2 3\n", "vertex 3 is out of range"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n3 2 1 0\n",
         "past what the header counts"},
        {"a.ply", PLY_HEADER "0 0 0\n1 0 0\n0 1 0\n3 0 1", "is truncated"},
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty half x\n",
         "'half' is no PLY type"},
        {"a.stl", "solid\n" FACET(CORNERS "vertex 1 1 1\n") "endsolid\n", "has 4 vertices"},
        {"a.stl", "solid\n" FACET("vertex 0 0 0\nvertex 1 0 0\n") "endsolid\n", "has 2 vertices"},
        {"a.stl", "solid\n" FACET("vertex 0 0\n") "endsolid\n", "'endloop' is not a number"},
        {"a.stl", "solid\n" FACET("vertex 0 0 1 .5\n") "endsolid\n", "line 4: a vertex has more"},
        {"a.stl", "solid a\n" FACET(CORNERS) "endsolid a\nsolid b\n" FACET(CORNERS),
         "is truncated"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_import_refused(test_write_text(cases[i][0], cases[i][1]), cases[i][2]);
}

static void binary_data_may_start_with_a_line_feed(void **state)
{
    (void)state;
    static const char *const orders[] = {"little", "big"};
    for (int big = 0; big < 2; big++) {
        char file[512];
        int size = snprintf(file, sizeof file,
                            "ply\nformat binary_%s_endian 1.0\nelement vertex 3\nproperty uchar x\n"
                            "property short y\nproperty short red\nelement face 1\n"
                            "property list uchar ushort vertex_indices\nend_header\n",
                            orders[big]);
        static const signed char data[2][22] = {
            {10, 0, 0, 51, 0, 1, 0, 0, 0, 0, 0, -2, -1, 0, 0, 3, 0, 0, 1, 0, 2, 0},
            {10, 0, 0, 0, 51, 1, 0, 0, 0, 0, 0, -1, -2, 0, 0, 3, 0, 0, 0, 1, 0, 2}};
        memcpy(file + size, data[big], sizeof *data);
        struct plumb_frame frame =
            import_file(write_bytes("b.ply", file, (size_t)size + sizeof *data), NULL);
        assert_vector(frame.meshes, PLUMB_POSITION, 0, 10, 0, 0);
        assert_vector(frame.meshes, PLUMB_POSITION, 2, 0, -2, 0);
        assert_vector(frame.meshes, PLUMB_COLOR, 0, 0.2f, 0, 0);
        plumb_frame_destroy(&frame);
    }
}

static void a_strip_gives_all_its_triangles(void **state)
{
    (void)state;
    uint64_t listed = hash_of_mesh(
        test_write_text("a.ply", SQUARE("element face 3\n" INDICES) "3 0 1 2\n3 2 1 3\n3 0 1 3\n"));
    assert_int_equal(hash_of_mesh(test_write_text(
                         "a.ply", SQUARE("element tristrips 1\n" INDICES) "8 0 1 2 3 -1 0 1 3\n")),
                     listed);
}

static void uv_of_faces_keep_their_seams(void **state)
{
    (void)state;
    write_texture("my map.png", 0x80402010);
    struct plumb_frame frame = import_file(
        test_write_text(
            "a.ply", SQUARE("comment TextureFile my map.png \nelement face 2\n" INDICES
                            "property list uchar float texcoord\n") "3 0 1 2 6 0 0 .25 0 0 .25\n3 "
                                                                    "2 1 3 6 .5 1 1 .5 1 1\n"),
        NULL);
    static const float u[] = {0, 0.25f, 0, 0.5f, 1, 1};
    for (int i = 0; i < 6; i++)
        assert_true(frame.meshes->scalars[PLUMB_UV][frame.meshes->indices[i]] == u[i]);
    assert_vector(frame.meshes, PLUMB_POSITION, frame.meshes->indices[5], 1, 1, 0);
    assert_int_equal(frame.images[frame.objects->image].levels[0].words[0], 0x80402010);
    plumb_frame_destroy(&frame);
}

static void ply_is_smooth_and_coloured(void **state)
{
    (void)state;
    struct plumb_frame frame = import_file(
        test_write_text(
            "a.ply",
            "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty "
            "float z\n"
            "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 2\n"
            "property list uchar int vertex_indices\nend_header\n"
            "0 0 0 255 51 0\n1 0 0 0 0 0\n0 1 0 0 0 0\n0 0 1 0 0 0\n3 0 1 2\n3 0 3 1\n"),
        NULL);
    assert_true(frame.objects[0].vertex_colors && frame.objects[0].color[0] == 1);
    assert_vector(frame.meshes, PLUMB_NORMAL, 0, 0, 0.7071068f, 0.7071068f);
    assert_vector(frame.meshes, PLUMB_COLOR, 0, 1, 0.2f, 0);
    assert_true(frame.meshes[0].scalars[PLUMB_COLOR + 3][0] == 1);
    plumb_frame_destroy(&frame);
    assert_import_refused(
        test_write_text("b.ply", "ply\nformat ascii 1.0\nelement face 50000001\nend_header\n"),
        "limit");
}

static void stl_is_flat_whatever_normals_it_states(void **state)
{
    (void)state;
    struct plumb_frame frame = import_file(
        test_write_text("a.stl", "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1 "
                                 "0 0\nvertex 0 1 0\nendloop\nendfacet\n"
                                 "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0 0 "
                                 "1\nvertex 1 0 0\nendloop\nendfacet\nendsolid a\n"),
        NULL);
    assert_vector(frame.meshes, PLUMB_NORMAL, 0, 0, 0, 1);
    assert_vector(frame.meshes, PLUMB_NORMAL, 3, 0, 1, 0);
    plumb_frame_destroy(&frame);
}

static void a_truncated_ply_or_stl_is_not_filled_in(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nelement face 2\n"
                  "property list uchar int vertex_indices\nend_header\n0\n1\n2\n3 0 1 2\n"},
        {"b.ply", "ply\nformat binary_little_endian 1.0\nelement face 1\n"
                  "property list uchar int vertex_indices\nend_header\ntwelve bytes"},
        {"a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
                  "0\nendloop\nendfacet\n"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_import_refused(test_write_text(cases[i][0], cases[i][1]), "is truncated");
}

TEST_MAIN(cmocka_unit_test(every_spelling_gives_the_same_mesh),
          cmocka_unit_test(mistakes_are_named),
          cmocka_unit_test(binary_data_may_start_with_a_line_feed),
          cmocka_unit_test(a_strip_gives_all_its_triangles),
          cmocka_unit_test(uv_of_faces_keep_their_seams),
          cmocka_unit_test(ply_is_smooth_and_coloured),
          cmocka_unit_test(stl_is_flat_whatever_normals_it_states),
          cmocka_unit_test(a_truncated_ply_or_stl_is_not_filled_in))
