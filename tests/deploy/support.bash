# What the steps of scripts/check-deploy share. It sets $self, $checkout, $tools and $work.
# shellcheck shell=bash disable=SC2154

fail() {
    echo "$*" >&2
    exit 1
}

name_what_fails() {
    set -eE
    trap 'echo "${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR
}

need_root() {
    ((EUID == 0)) || {
        echo "This step needs root." >&2
        exit 3
    }
    scripts/install-packages images
}

need_binary() {
    scripts/install-packages build validators
    scripts/build build bestiary
    PATH=$checkout/build:$PATH
}

# need_conda PACKAGE...: puts their programs on the PATH.
need_conda() {
    local prefix=$tools/$1
    if [[ ! -e $prefix/.complete ]]; then
        command -v micromamba >/dev/null || {
            echo "This step needs micromamba, to install $* from conda-forge." >&2
            exit 3
        }
        micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
        touch "$prefix/.complete"
    fi
    PATH=$prefix/bin:$PATH
}

# need_unpacked PACKAGE: the same for one of Debian's that would start a daemon if it were installed.
need_unpacked() {
    local prefix=$tools/$1
    if [[ ! -e $prefix/.complete ]]; then
        mkdir -p "$prefix"
        apt-cache show "$1" >/dev/null || apt-get -qq update
        (cd "$prefix" && apt-get -qq download "$1" && dpkg-deb --extract ./*.deb . && rm ./*.deb)
        touch "$prefix/.complete"
    fi
    PATH=$prefix/usr/bin:$PATH
}

# A minimal Debian, from the mirror that this system uses.
need_base() {
    need_root
    [[ ! -e $work/base.tar ]] || return 0
    local mirror
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | sed -n 1p)
    mmdebstrap --quiet --variant=minbase bookworm "$work/new.tar" "deb ${mirror:?} bookworm main"
    mv "$work/new.tar" "$work/base.tar"
}

# fresh NAME: prints the path of an empty folder.
fresh() {
    rm -rf --one-file-system "${work:?}/$1"
    mkdir -p "$work/$1"
    echo "$work/$1"
}

# isolated FUNCTION...: with loopback as its only network, and no process or mount left behind.
isolated() {
    unshare --net --pid --fork --kill-child --mount-proc "$self" --call "$work" on_loopback "$@"
}

on_loopback() {
    ip link set lo up
    # The resolver ignores 127.0.0.1 when it asks whether the machine has IPv4.
    ip address add 127.0.0.2/8 dev lo
    "$@"
}

# exits STATUS COMMAND...
exits() {
    local status=0
    "${@:2}" || status=$?
    ((status == $1)) || fail "exit status $status, and not $1, from: ${*:2}"
}

# refuses TEXT COMMAND...: shows that a validator can fail, and for the planted reason.
refuses() {
    local output
    if output=$("${@:2}" 2>&1); then fail "a planted fault passed: ${*:2}"; fi
    [[ $output == *"$1"* ]] || fail "no \"$1\" in: $output"
}

eventually() {
    local deadline=$((SECONDS + 90))
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "gave up on: $*"
        sleep 0.3
    done
}

# first_steps COMMAND...: a new user's, where the command is bestiary in an empty folder.
first_steps() {
    "$@" init
    exits 1 "$@" check
    "$@" approve --all
    "$@" check
}
