# Written by write_stubs.py from the operations' schemas. Do not edit.
from . import ff6 as ff6
from . import rogue as rogue
from . import deathlord as deathlord
from . import os9 as os9
from . import patch as patch
from . import probe as probe
