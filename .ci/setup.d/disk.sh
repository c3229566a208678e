# Independent programs that read our disk images and exchange patches with us.
apt_install mame-tools
if [ ! -x "$TOOLS/bin/bps-diff" ]; then
    python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
    python3 -m venv "$TOOLS/patch-peers"
    "$TOOLS/patch-peers/bin/pip" install --quiet ips-util==1.0 python-bps-continued==7
    mkdir -p "$TOOLS/bin"
    ln -sf "$TOOLS"/patch-peers/bin/{ips_util,bps-apply,bps-diff} "$TOOLS/bin/"
fi
