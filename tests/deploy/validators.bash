# The steps that give each file to its own validator, and then a copy with a planted fault.
# shellcheck shell=bash disable=SC2154

# Reads one JSON list of arguments from each line. With --help, they are read but not run.
takes_arguments() {
    local list arguments count=0
    while read -r list; do
        mapfile -t arguments < <(jq -r '.[]' <<<"$list")
        bestiary "${arguments[@]}" --help >/dev/null
        count=$((count + 1))
    done
    ((count == $1)) || fail "found $count commands, and not $1"
}

# Leaves the resolved file in $work/compose.json.
step_compose() {
    need_binary
    need_conda docker-compose
    local copy
    copy=$(fresh compose)
    cp deploy/compose/{*.yaml,env.example} "$copy"
    local compose=(docker-compose --env-file "$copy/env.example" -f "$copy/compose.yaml")
    refuses "set it in .env" "${compose[@]}" config --quiet
    sed -i -e 's/^POSTGRES_PASSWORD=/&only-for-this-check/' -e 's/^BESTIARY_HOST=.*/&:8443/' \
        -e 's/^BESTIARY_TOKENS=/&check:approve:only-for-this-check/' "$copy/env.example"
    "${compose[@]}" config --format json >"$work/compose.json"
    jq -c '.services[].command // empty' "$work/compose.json" | takes_arguments 2
    "${compose[@]}" -f "$copy/gpu.yaml" config --format json |
        jq -e '.services.worker.deploy | .replicas and .resources.reservations.devices'
    sed -i s/read_only/read_onyl/ "$copy/compose.yaml"
    refuses read_onyl "${compose[@]}" config --quiet
}

step_systemd() {
    need_binary
    local copy unit
    copy=$(fresh systemd)
    cp deploy/systemd/*.{service,timer} "$copy"
    # The programs that the units name must exist.
    sed -i -e "s|/usr/bin/|$checkout/build/|" -e "s|/usr/share/bestiary/|$checkout/|" "$copy"/*.service
    cat "$copy/bestiary-worker.service" deploy/systemd/gpu.conf >"$copy/bestiary-gpu.service"
    local verify=(systemd-analyze verify --recursive-errors=no --man=no)
    "${verify[@]}" "$copy"/*
    for unit in "$copy"/*.service; do
        # In tenths, on a scale where a unit with no hardening has 9.6.
        systemd-analyze security --offline=yes --threshold=20 "$unit" | tail -n 1
    done
    sed -i s/ProtectHome/ProtectHoem/ "$copy/bestiary.service"
    refuses ProtectHoem "${verify[@]}" "$copy/bestiary.service"
}

step_alerts() {
    need_unpacked prometheus
    local copy
    copy=$(fresh prometheus)
    cp deploy/prometheus/*.yml "$copy"
    touch "$copy/bestiary.token"
    promtool check config "$copy/prometheus.yml"
    promtool test rules tests/deploy/alerts.yml
    sed -i 's/max by/max bye/' "$copy/alerts.yml"
    refuses "parse error" promtool check config "$copy/prometheus.yml"
}

step_workflow() {
    need_conda actionlint
    actionlint deploy/github/bestiary.yml
    sed s/event_name/event_nmae/ deploy/github/bestiary.yml >"$work/workflow.yml"
    refuses event_nmae actionlint "$work/workflow.yml"
}

# zsh completes only at a terminal, which zpty gives it.
zsh_offers() {
    # shellcheck disable=SC2016
    timeout 60 zsh -fc '
        zmodload zsh/zpty
        zpty inner zsh -fi
        zpty -w inner "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD"
        zpty -w inner "$2"$'\''\t\C-a'\''"echo; echo offered "$'\''\C-e'\''" end\$((1+1))"
        zpty -r inner seen "*end2*"
        print -r -- "$seen"' zsh "$@"
}

step_manuals() {
    need_binary
    scripts/install-packages manuals
    local folder line
    folder=$(fresh manuals)
    bestiary manual man >"$folder/bestiary.1"
    # It has no date, so that a build is the same on any day.
    { mandoc -T lint -W warning "$folder/bestiary.1" || true; } | exits 1 grep -v 'missing date'
    bestiary manual bash | shellcheck -
    bestiary manual zsh >"$folder/_bestiary"
    bestiary manual fish >"$folder/bestiary.fish"
    for line in determ:inism "perf --min-f:ps" "render --device sof:tware" "render fox_c:ub" \
        "schema sui:te" "check -o gol:den"; do
        zsh_offers "$folder" "bestiary ${line%:*}" | grep "offered bestiary ${line/:/}"
        fish --no-config -c "source '$folder/bestiary.fish'; complete -C 'bestiary ${line%:*}'" |
            grep "^$(tr -d : <<<"${line##* }")"
    done
}

ask_an_api_server() {
    local folder part
    folder=$(fresh kubernetes)
    cp -r deploy/kubernetes "$folder/files"
    cp deploy/kubernetes/env.example "$folder/files/secrets.env"
    cd "$folder" || return
    openssl genrsa -out accounts.key 2048
    echo "only-for-this-check,check,check,system:masters" >tokens.csv
    etcd --data-dir etcd >etcd.log 2>&1 &
    kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir . --token-auth-file tokens.csv \
        --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --endpoint-reconciler-type none \
        --service-cluster-ip-range 10.0.0.0/24 --service-account-issuer check \
        --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
        >server.log 2>&1 &
    local kubectl=(kubectl --kubeconfig /dev/null --cache-dir cache --server https://127.0.0.1:6443
        --certificate-authority apiserver.crt --token only-for-this-check --warnings-as-errors)
    local apply=("${kubectl[@]}" apply --dry-run=server --validate=strict)
    eventually "${kubectl[@]}" get --raw /readyz
    "${kubectl[@]}" apply -f files/namespace.yaml
    for part in files files/sweep; do
        "${apply[@]}" -k $part -o json
    done | jq '.items[]' >"$work/kubernetes.json"
    sed -i s/startupProbe/startupPorbe/ files/worker.yaml
    refuses startupPorbe "${apply[@]}" -k files
    sed -i /runAsNonRoot/d files/sweep/shards.yaml
    refuses PodSecurity "${apply[@]}" -k files/sweep
}

# Leaves the objects, as the server would keep them, in $work/kubernetes.json.
step_kubernetes() {
    need_root
    need_binary
    need_conda kubernetes-server kubernetes-client etcd
    isolated ask_an_api_server
    jq -c 'select(.kind == "Deployment").spec.template.spec.containers[].args' "$work/kubernetes.json" |
        takes_arguments 2
}
