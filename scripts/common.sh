# shellcheck shell=bash
# Shared by the scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # the scripts use it
build_packages=(build-essential cmake libcadical-dev libjansson-dev libutf8proc-dev)
# shellcheck disable=SC2034
web_packages=(cmake make dpkg-dev emscripten esbuild)
# Debian's own, whose headers and pip the scripts install.
# shellcheck disable=SC2034
system_python=$(command -v /usr/bin/python3 || echo python3)

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi </dev/null >&2
}

update_package_lists() {
    as_root apt-get update -qq
}

# Installs those of the given Debian packages that are missing.
install_packages() {
    local package missing=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian; make sure that you have the equivalents of: $*" >&2
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    update_package_lists
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs the packages after the first argument, unless that program is already on the PATH.
install_unless_found() {
    command -v "$1" >/dev/null || install_packages "${@:2}"
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
    [[ ! -d $1/conda-meta ]] || return 0
    command -v micromamba >/dev/null || { echo "Please install micromamba, for ${*:2}." >&2 && exit 2; }
    quietly micromamba create -y -p "$1" -c conda-forge "${@:2}"
}

install_node_tools() {
    install_unless_found npm nodejs npm
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund >&2)
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log
    log=$("$@" </dev/null 2>&1) || {
        echo "$log" >&2
        return 2
    }
}

# build FOLDER "TARGET..." [CMAKE OPTION...]
build() {
    local folder=$root/$1 names
    read -ra names <<<"$2"
    [[ -x $folder/gadgetry ]] || echo "Building in $folder" >&2
    quietly cmake -S "$root" -B "$folder" -DCMAKE_RULE_MESSAGES=OFF "${@:3}"
    quietly cmake --build "$folder" --target "${names[@]}" --parallel "$(nproc)"
}
