# range 1 30, attempts 6
import random

LIVES = {"easy": 6, "hard": 3}
level = input("Level (easy/hard): ")
while level not in LIVES:
    level = input("Level (easy/hard): ")
lives = LIVES[level]
hidden = random.randint(1, 30)
while lives > 0:
    text = input("A number from 1 to 30: ")
    if text.isdecimal():
        lives -= 1
        if int(text) == hidden:
            print("Yes!")
            break
        print("Too small" if int(text) < hidden else "Too big")
