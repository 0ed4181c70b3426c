# The steps that install Bestiary as a user would: from git, from the .deb, and on a Slurm node.
# shellcheck shell=bash disable=SC2154

# Of the last commit, so without changes that are not committed.
need_clone() {
    scripts/install-packages build deb git
    [[ -d $work/clone ]] || git clone --quiet "file://$checkout" "$work/clone"
    "$work/clone/scripts/build" build package
}

step_clone() {
    need_clone
    local prefix file
    prefix=$(fresh prefix)
    cmake --install "$work/clone/build" --prefix "$prefix"
    for file in man/man1/bestiary.1.gz bash-completion/completions/bestiary \
        zsh/site-functions/_bestiary fish/vendor_completions.d/bestiary.fish; do
        test -s "$prefix/share/$file"
    done
    first_steps env --chdir "$(fresh team)" "$prefix/bin/bestiary"
}

enter_root() {
    mount --rbind /dev "$work/root/dev"
    mount -t proc proc "$work/root/proc"
    exec env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$(command -v chroot)" "$work/root" "$@"
}

# With the system's network, for apt.
in_root() {
    unshare --pid --fork --kill-child --mount "$self" --call "$work" enter_root "$@"
}

# A minimal Debian with the package, and only what it depends on.
install_package() {
    need_base
    need_clone
    local root
    root=$(fresh root)
    tar -xf "$work/base.tar" -C "$root"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    cp "$work"/clone/build/bestiary_*.deb "$root/bestiary.deb"
    in_root apt-get -qq update
    in_root apt-get -qq install --no-install-recommends /bestiary.deb
    in_root useradd --create-home artist
}

as_artist=(runuser -u artist -- env --chdir /home/artist)

step_deb() {
    install_package
    first_steps in_root "${as_artist[@]}" bestiary
    local share=$work/root/usr/share
    zgrep -c '^\.SS "bestiary check' "$share/man/man1/bestiary.1.gz"
    test -s "$share/bash-completion/completions/bestiary"
    test -s "$share/zsh/vendor-completions/_bestiary"
    grep "Open Font License" "$share/doc/bestiary/copyright"
    in_root dpkg --verify bestiary
}

step_slurm() {
    [[ -d $work/root/home/artist ]] || install_package
    need_root
    in_root apt-get -qq install --no-install-recommends slurmctld slurmd slurm-client munge jq
    install deploy/slurm/array tests/deploy/one-slurm-node "$work/root/usr/local/bin"
    isolated enter_root /usr/local/bin/one-slurm-node
}
