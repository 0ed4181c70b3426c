# The steps that build the image, and run in it what Docker, Compose and Kubernetes would.
# shellcheck shell=bash disable=SC2154

# With a store of its own. The vfs driver works on any file system.
builder() {
    buildah --root "$work/images" --runroot "$work/images-run" --storage-driver vfs "$@"
}

need_image() {
    need_base
    [[ ! -e $work/image.json ]] || return 0
    local base
    base=$(builder from scratch)
    builder add --quiet "$base" "$work/base.tar" /
    builder commit --quiet --rm "$base" "$(awk '$1 == "FROM" {print $2; exit}' Dockerfile)"
    builder bud --pull-never --isolation chroot --format docker --tag bestiary .
    builder from --pull-never --name box bestiary
    builder inspect --type image bestiary | jq .Docker.config >"$work/image.json"
}

# in_image [OPTION...] -- COMMAND...: as the image's user, with its variables and in its folder.
in_image() {
    local options=()
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    builder run --isolation chroot --cap-drop all "${options[@]}" box "$@"
}

# words FILTER FILE: fills $words from jq.
words() {
    local text
    text=$(jq -rs "[.[] | $1] | @sh" "$2")
    [[ -n $text ]] || fail "$2 has no $1"
    eval "words=($text)"
}

token="only-for-this-check"

# expect_fox URL [CURL OPTION...]: the service draws what the command line does.
expect_fox() {
    local folder
    folder=$(fresh fox)
    chmod 777 "$folder"
    curl -fsS --noproxy '*' -H "Authorization: Bearer $token" "${@:2}" -o "$folder/served.png" \
        "$1/v1/render.png?profile=fox_cub&seed=7"
    in_image --volume "$folder:/work" -- bestiary render fox_cub --seed 7 -o drawn.png
    in_image --volume "$folder:/work" -- bestiary diff drawn.png served.png --json |
        jq -e '.flip_worst_window == 0'
}

run_the_image() {
    local entry health folder
    words '.Entrypoint[]' "$work/image.json"
    entry=("${words[@]}")
    words '.Healthcheck.Test[1:][]' "$work/image.json"
    health=("${words[@]}")
    [[ $(in_image -- id -u) == 10001 ]] || fail "the image's user is not its own"
    in_image -- "${entry[@]}" check

    # As the workflow runs it: over a checkout, as that checkout's owner.
    folder=$(fresh mounted)
    chown 1234:1234 "$folder"
    first_steps in_image --user 1234:1234 --volume "$folder:/work" -- "${entry[@]}"
    test -s "$folder/out/junit.xml" -a -s "$folder/out/report.md"

    words '.Cmd[]' "$work/image.json"
    refuses BESTIARY_TOKENS in_image -- "${entry[@]}" "${words[@]}"
    exits 7 in_image -- "${health[@]}"
    in_image --env "BESTIARY_TOKENS=check:render:$token" -- "${entry[@]}" "${words[@]}" &
    eventually in_image -- "${health[@]}"
    expect_fox http://127.0.0.1:8080
}

step_image() {
    need_image
    isolated run_the_image
}

start_postgres() {
    local folder programs password
    folder=$(fresh postgres)
    programs=$(dirname "$(find /usr/lib/postgresql -name initdb | sort -V | tail -n 1)")
    jq -r .services.postgres.environment.POSTGRES_PASSWORD "$work/compose.json" >"$folder/password"
    password=$(<"$folder/password")
    chown -R postgres "$folder"
    runuser -u postgres -- env --chdir "$folder" "$programs/initdb" --username bestiary \
        --pwfile password --auth scram-sha-256 data
    runuser -u postgres -- env --chdir "$folder" "$programs/pg_ctl" start -D data -o "-k ''"
    PGPASSWORD=$password "$programs/createdb" --host 127.0.0.1 --username bestiary bestiary
}

start_service() {
    local entry variables
    words '.Entrypoint[]' "$work/image.json"
    entry=("${words[@]}")
    words ".services.$1.environment | to_entries[] | \"--env=\(.key)=\(.value)\"" "$work/compose.json"
    variables=("${words[@]}")
    words ".services.$1.command[]" "$work/compose.json"
    # The image's user owns only these two, so this stands for a read-only root.
    in_image "${variables[@]}" --volume "$work/empty:/work:ro" --volume "$work/empty:/data:ro" -- \
        "${entry[@]}" "${words[@]}" &
}

run_the_stack() {
    local folder url=https://localhost:8443 name names
    folder=$(fresh stack)
    mkdir -p "$work/empty"
    echo "127.0.0.1 localhost api postgres" >"$folder/hosts"
    mount --bind "$folder/hosts" /etc/hosts
    start_postgres
    start_service api
    start_service worker

    # Or it would add its authority to those that this machine trusts.
    printf '{\n\tskip_install_trust\n}\n' | cat - deploy/compose/Caddyfile >"$folder/Caddyfile"
    BESTIARY_HOST=$(jq -r .services.proxy.environment.BESTIARY_HOST "$work/compose.json") \
    XDG_DATA_HOME=$folder XDG_CONFIG_HOME=$folder caddy run --config "$folder/Caddyfile" &
    local authority=$folder/caddy/pki/authorities/local/root.crt
    local curl=(curl -fsS --noproxy '*' --cacert "$authority")
    eventually "${curl[@]}" "$url/readyz"
    refuses 401 "${curl[@]}" "$url/v1/jobs"
    expect_fox "$url" --cacert "$authority"

    # A browser's sign-in works only if Host and X-Forwarded-Proto came through.
    curl+=(-H "Authorization: Bearer $token")
    "${curl[@]}" --include -X POST -H "Origin: $url" "$url/v1/session" | grep -i '^set-cookie:.*; Secure'

    echo '{"kind": "sweep", "profile": "fox_cub", "seeds": "1-4"}' >"$folder/sweep.json"
    SSL_CERT_FILE=$authority BESTIARY_TOKEN=$token no_proxy=localhost \
        bestiary submit --server "$url" "$folder/sweep.json" --shards 2 -o "$folder/out"

    "${curl[@]}" "$url/metrics" >"$folder/metrics"
    promtool check metrics <"$folder/metrics"
    names=$(grep -o 'bestiary_[a-z_]*' deploy/prometheus/alerts.yml)
    for name in $names; do
        grep -q "^${name}[ {]" "$folder/metrics" || fail "an alert reads $name, which is not served"
    done
}

step_stack() {
    step_compose
    need_image
    need_unpacked caddy
    need_unpacked prometheus
    scripts/install-packages database
    isolated run_the_stack
}

# run_pod NAME [OPTION...]: a Job's or a CronJob's container, over the folders of step_pods.
run_pod() {
    local variables container="select(.metadata.name == \"$1\") | .. | .containers? // empty | .[0]"
    words "$container | .env[] | \"--env=\(.name)=\(.value // \"\")\"" "$work/kubernetes.json"
    variables=("${words[@]}")
    words "$container | .command[], .args[]? | gsub(\"[\$][\$]\"; \"\$\")" "$work/kubernetes.json"
    in_image "${variables[@]}" "${@:2}" --volume "$work/pod-team:/work:ro" \
        --volume "$work/pod-data:/data" -- "${words[@]}"
}

step_pods() {
    step_kubernetes
    need_image
    local team data index count few=(--env PROFILES=chick --env SEEDS=1-16)
    team=$(fresh pod-team)
    data=$(fresh pod-data)
    chown 10001 "$team" "$data"
    first_steps in_image --volume "$team:/work" -- bestiary

    count=$(jq '.spec.completions // empty | select(. > 1)' "$work/kubernetes.json")
    for ((index = 0; index < count; index++)); do
        run_pod bestiary-sweep --env JOB_COMPLETION_INDEX=$index "${few[@]}"
    done
    run_pod bestiary-merge
    jq -e '.cases[0].seeds == 16' "$data/merged/report.json"
    run_pod bestiary-sweep --env JOB_COMPLETION_INDEX=0 "${few[@]}"
    refuses "is missing" run_pod bestiary-merge

    # The first night saves a baseline, and a later one is held to it.
    run_pod bestiary-nightly
    test -s "$data/determinism/junit.xml"
    jq '.costs[][] /= 10' "$data/baseline.json" >"$data/faster.json"
    mv "$data/faster.json" "$data/baseline.json"
    exits 1 run_pod bestiary-nightly
    jq -es 'map(.verdict) == ["pass", "fail"]' "$data/history.jsonl"
}
