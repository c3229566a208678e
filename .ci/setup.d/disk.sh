# An independent program that reads our disk images.
apt_install mame-tools
