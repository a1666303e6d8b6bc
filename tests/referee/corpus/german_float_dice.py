# range 1 1000, attempts None
import math
from random import *

zahl = math.floor(random() * 1000) + 1
print("Errate meine Zahl von 1 bis 1000")
tipp = None
while tipp != zahl:
    try:
        tipp = float(input())
    except ValueError:
        continue
    if tipp < zahl:
        print("Zu klein")
    if tipp > zahl:
        print("Zu groß")
print("Richtig")
