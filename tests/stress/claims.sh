#!/bin/sh
# Sourced by tests/stress/run: small scenes that claim a huge size. The viewer has 20 seconds of processor time and
# 1 GB, sanitizers included, and no one allocation may pass 256 MB.

# render_capped FOLDER SCENE [FLAG...] sets $status.
render_capped() {
    folder=$1
    printf '%s' "$2" > "$folder/scene.json"
    shift 2
    status=0
    # tests/support/testing.h explains the last option.
    ASAN_OPTIONS=hard_rss_limit_mb=1024:max_allocation_size_mb=256:exitcode=99:intercept_tls_get_addr=0 \
        prlimit --cpu=20 build/check/depthfx render "$folder/scene.json" --size 64x48 -o "$folder/out.png" "$@" \
        2> "$folder/errors" || status=$?
    cat "$folder/errors"
}

# is_refused FOLDER WORDS SCENE [FLAG...]
is_refused() {
    folder=$1
    words=$2
    shift 2
    render_capped "$folder" "$@"
    [ "$status" = 1 ]
    grep -q "$words" "$folder/errors"
}

repeat() {
    yes "$2" | head -n "$1" | tr -d '\n'
}

brackets_nested_100000_deep_are_refused() {
    is_refused "$1" 'not valid JSON' "{\"objects\": $(repeat 100000 '[')"
}

a_texture_that_claims_30000_pixels_a_side_is_refused() {
    printf 'P5 30000 30000 255 ' > "$1/huge.pgm"
    is_refused "$1" 'limit' '{"objects": [{"shape": "box", "texture": "huge.pgm"}]}'
}

a_model_that_claims_two_billion_vertices_is_refused() {
    echo '{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
           "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
           "buffers": [{"byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAA"}],
           "bufferViews": [{"buffer": 0, "byteLength": 12}],
           "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2000000000}]}' \
        > "$1/huge.gltf"
    is_refused "$1" 'huge.gltf' '{"objects": [{"model": "huge.gltf"}]}'
}

snow_on_10000_trees_is_refused() {
    is_refused "$1" 'limit' "{\"objects\": [{\"shape\": \"tree\", \"snow\": {},
                                             \"instances\": [$(repeat 9999 '[0,0,0],')[0,0,0]]}]}"
}

a_presser_a_kilometre_across_is_refused() {
    is_refused "$1" 'limit' '{"objects": [{"shape": "plane", "size": [2000, 0, 2000], "snow": {}},
                                           {"shape": "box", "size": [1000, 1, 1000], "presses": true}]}' --time 1
}

a_ball_that_crosses_1000_km_of_the_finest_snow_in_a_second_costs_little() {
    render_capped "$1" '{"objects": [{"shape": "plane", "size": [1e6, 0, 1e6], "snow": {"cell_size": 0.002}},
        {"shape": "sphere", "size": [0.1, 0.1, 0.1], "presses": true, "path": [[0, -5e5, 0.05, 0], [1, 5e5, 0.05, 0]]}]}' --time 1
    [ "$status" = 0 ]
}
