# range 1 20, attempts 6
import os
import random
import time

LEVELS = {"1": (20, 6), "2": (50, 5), "3": (200, 4)}


def game():
    print("1) Easy: 1-20, 6 guesses\n2) Medium: 1-50, 5 guesses\n3) Hard: 1-200, 4 guesses")
    while (level := input("Level (1-3): ")) not in LEVELS:
        print("No such level")
    top, tries = LEVELS[level]
    number = random.choice(range(1, top + 1))
    print(f"Between 1 and {top}. You get {tries} guesses.")
    while tries:
        said = input("? ")
        if not said.isdigit():
            continue
        tries -= 1
        if int(said) == number:
            print(random.choice(["Wow!", "Nice!", "Yes!"]))
            return
        print(
            "Your guess is less than my number"
            if int(said) < number
            else "Your guess is more than my number"
        )
    print("It was", number)


name = input("Name? ")
while True:
    os.system("cls" if os.name == "nt" else "clear")
    choice = input("[R]ules, [P]lay or [Q]uit: ").upper()
    if choice == "R":
        input("Just guess. Press Enter.")
    elif choice == "P":
        time.sleep(3)
        game()
    elif choice == "Q":
        break
