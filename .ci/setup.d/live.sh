# Real emulators for the live link, a real Lua for the overlay, and a terminal for the live view.
apt_install retroarch libretro-bsnes-mercury-performance mame lua5.4 lua-check iproute2 tmux
