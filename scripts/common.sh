# shellcheck shell=bash
# Shared by the scripts. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # the scripts use it
build_packages=(build-essential cmake libcadical-dev libjansson-dev libutf8proc-dev)

# Installs those of the given Debian packages that are missing.
install_packages() {
    local package missing=() sudo=()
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
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq </dev/null >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Installs the packages after the first argument, unless that program is already on the PATH.
install_unless_found() {
    command -v "$1" >/dev/null || install_packages "${@:2}"
}

# build FOLDER TARGET [CMAKE OPTION...]: shows the compiler's output only if it fails.
build() {
    local folder=$root/$1 log
    [[ -x $folder/gadgetry ]] || echo "Building in $folder" >&2
    log=$({ cmake -S "$root" -B "$folder" "${@:3}" &&
        cmake --build "$folder" --target "$2" --parallel "$(nproc)"; } </dev/null 2>&1) || {
        echo "$log" >&2
        return 2
    }
}
