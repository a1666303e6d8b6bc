# range 1 50, attempts 3
import random

number = random.randint(1, 50)
again = "y"
while again == "y":
    print("You have 3 tries")
    tries = 0
    while tries < 3:
        text = input("1-50: ")
        if not text.isdecimal():
            continue
        tries += 1
        if int(text) == number:
            print("Win")
            break
        print("Too low" if int(text) < number else "Too high")
    again = input("Do you want to continue? ")
